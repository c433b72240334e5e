package nativemem.attribution;

import java.util.ArrayList;
import java.util.List;
import nativemem.attribution.rules.Glob;
import nativemem.attribution.rules.Names;
import nativemem.profile.InputException;
import nativemem.profile.Method;
import org.apache.commons.lang3.StringUtils;

/** An accepted allocation, as one line of a LeakSanitizer suppression file. */
public record Suppression(String rule, Glob name, Glob library) {
  private static final String PREFIX = "leak:";

  /** A pattern matches anywhere in a name, with {@code *} for any text and ^ and $ as anchors. */
  public static List<Suppression> parse(String source, List<String> lines) throws InputException {
    List<Suppression> suppressions = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      String pattern = line.startsWith(PREFIX) ? line.substring(PREFIX.length()).strip() : "";
      if (pattern.isEmpty()) {
        throw new InputException(
            source,
            "Line "
                + (i + 1)
                + " is not a suppression. Write `leak:` and a pattern, or start a comment with `#`.");
      }
      suppressions.add(
          new Suppression(PREFIX + pattern, anchored(pattern), anchored(asLibrary(pattern))));
    }
    return suppressions;
  }

  /** LeakSanitizer matches a library's path. Ours have no folder, and have lost their versions. */
  private static String asLibrary(String pattern) {
    String file = StringUtils.strip(Method.baseName(pattern), "^$");
    if (StringUtils.containsOnly(file, '*')) {
      return pattern;
    }
    return (pattern.startsWith("^") || pattern.contains("/") ? "^" : "")
        + (file.contains(".so") || file.contains(".dylib") ? Names.library(file) : file)
        + (pattern.endsWith("$") ? "$" : "");
  }

  private static Glob anchored(String pattern) {
    String start = pattern.startsWith("^") ? pattern.substring(1) : "*" + pattern;
    return new Glob(start.endsWith("$") ? StringUtils.chop(start) : start + "*");
  }

  boolean matches(Function function) {
    return name.matches(function.qualifiedName)
        || name.matches(function.location)
        || (!function.isJava() && library.matches(function.project));
  }
}
