package nativemem.attribution;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.rules.Names;
import nativemem.attribution.rules.Origin;
import nativemem.profile.Method;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Names and numbers the functions of one or more profiles, so that equal ones match. */
public final class Functions {
  /** A class or library, worked out once for all its methods. */
  private record Container(
      String name, Origin origin, String project, Map<String, Function> functions) {}

  private static final String PRIMITIVE_CODES = "ZBCSIJFD";
  private static final List<String> PRIMITIVES =
      List.of("boolean", "byte", "char", "short", "int", "long", "float", "double");

  private final Settings settings;
  private final Map<Method, Function> byMethod = new HashMap<>();

  private final Map<String, Container> classes = new HashMap<>();
  private final Map<String, Container> libraries = new HashMap<>();
  private final Map<String, Map<String, Function>> byLocation = new HashMap<>();
  private final Map<String, String> parameterLists = new HashMap<>();
  private final List<Function> byId = new ArrayList<>();

  Functions(Settings settings) {
    this.settings = settings;
  }

  public int count() {
    return byId.size();
  }

  public Function get(int id) {
    return byId.get(id);
  }

  Function of(Method method) {
    Function function = byMethod.get(method);
    if (function == null) {
      function = name(method);
      byMethod.put(method, function);
    }
    return function;
  }

  private Function name(Method method) {
    boolean java = method.kind() == Method.Kind.JAVA;
    Container container = container(method.container(), java);
    String location = container.name;
    String name = settings.rawFrames() ? method.name() : normalised(method, location);
    String qualified = settings.renamed(java ? location + "." + name : name);
    if (java) {
      int dot = qualified.lastIndexOf('.');
      location = settings.renames().isEmpty() ? location : qualified.substring(0, Math.max(0, dot));
      name =
          qualified.substring(dot + 1)
              + parameterLists.computeIfAbsent(method.descriptor(), Functions::parameters);
    } else {
      name = qualified;
      location = settings.renamed(location);
    }
    if (!location.equals(container.name)) {
      container = container(location, java);
    }
    Function function = container.functions.get(name);
    if (function == null) {
      function =
          new Function(
              byId.size(),
              method.kind(),
              name,
              location,
              qualified,
              container.origin,
              container.project,
              java && container.origin != Origin.JDK ? source(location) : null);
      byId.add(function);
      container.functions.put(name, function);
    }
    return function;
  }

  private Function.@Nullable Source source(String className) {
    SourceLinks links = settings.links();
    String file = links == null ? null : links.fileOf(className);
    return links == null || file == null ? null : new Function.Source(file, links.urlOf(file));
  }

  private static String normalised(Method method, String location) {
    return switch (method.kind()) {
      case JAVA -> Names.javaMethod(method.name());
      case NATIVE -> Names.nativeFunction(method.name());
      case STRIPPED -> "[" + location + "]";
      case PSEUDO, LOST, CUT -> method.name();
    };
  }

  private Container container(String recorded, boolean java) {
    Map<String, Container> known = java ? classes : libraries;
    Container container = known.get(recorded);
    if (container == null) {
      String name = java ? Names.javaClass(recorded) : Names.library(recorded);
      String shown = settings.rawFrames() ? recorded : name;
      container =
          new Container(
              shown,
              Origin.of(name, java),
              (java ? project(name) : name).intern(),
              byLocation.computeIfAbsent(shown, unused -> new HashMap<>()));
      known.put(recorded, container);
    }
    return container;
  }

  /** Two package names tell organisations apart, or three under a shared host. */
  private static String project(String className) {
    int end = 0;
    int names =
        Strings.CS.containsAny(className, ".github.", ".co.", "org.apache.", "org.eclipse.")
            ? 3
            : 2;
    for (int i = 0; i < names && className.indexOf('.', end) >= 0; i++) {
      end = className.indexOf('.', end) + 1;
    }
    return className.substring(0, end);
  }

  /**
   * {@code ([Ljava/lang/String;I)V} becomes {@code (String[], int)}. {@code MethodTypeDesc} does
   * the same, but on a cold JVM it doubles the time that naming a large application's methods
   * takes.
   */
  private static String parameters(String descriptor) {
    StringBuilder text = new StringBuilder("(");
    for (int start = 1, at = 1; at < descriptor.length(); at++) {
      char code = descriptor.charAt(at);
      int end =
          code == 'L' ? descriptor.indexOf(';', at) : PRIMITIVE_CODES.indexOf(code) >= 0 ? at : -1;
      if (end >= 0) {
        text.append(start > 1 ? ", " : "")
            .append(
                code == 'L'
                    ? descriptor.substring(Math.max(at, descriptor.lastIndexOf('/', end)) + 1, end)
                    : PRIMITIVES.get(PRIMITIVE_CODES.indexOf(code)))
            .append("[]".repeat(at - start));
        at = end;
        start = end + 1;
      } else if (code != '[') {
        break;
      }
    }
    return text.append(')').toString();
  }
}
