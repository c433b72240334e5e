package nativemem.attribution;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.List;
import nativemem.attribution.rules.Origin;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Resource;
import nativemem.attribution.rules.Role;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Route} of a stack. */
public final class Routes {
  private static final int MAX_INNER = 4;

  private final OwnCode ownCode;
  private final IntObjectHashMap<@Nullable Resource> resources = new IntObjectHashMap<>();

  /** Most stacks are the JVM's, and a few hundred routes serve them all. */
  private final LongObjectHashMap<Route> byLeaf = new LongObjectHashMap<>();

  /** Serves every profile that was read by the same analyser as this one. */
  public Routes(Analysis any) {
    this(any.calls().functions, any.settings());
  }

  Routes(Functions functions, Settings settings) {
    this.ownCode = new OwnCode(functions, settings.app());
  }

  Route[] ofAll(NamedStacks named) {
    Route[] routes = new Route[named.recorded.count()];
    for (int stack = 0; stack < routes.length; stack++) {
      routes[stack] = find(named, stack);
    }
    return routes;
  }

  public Route of(NamedStacks named, int stack) {
    return named.routesAhead == null ? find(named, stack) : named.routesAhead.join()[stack];
  }

  private Route find(NamedStacks named, int stack) {
    Resource object = named.mayMakeJvmObject(stack) ? JvmObjects.of(named, stack) : null;
    if (object == null && named.owner(stack) != Owner.APPLICATION) {
      return byLeaf(named, stack);
    }
    NamedStacks.Frames shown = named.frames(stack);
    Function[] frames = shown.functions();
    int own = ownCode.innermost(frames, shown.lines());
    Resource resource =
        object != null
            ? object
            : resource(frames, own >= 0 && frames[own].isJava() ? own : frames.length - 1);
    int innermost = own >= 0 ? own : standIn(frames);
    if (innermost < 0) {
      Route plain = byLeaf(named, stack);
      return object != null
          ? plain
          : new Route(plain.owner(), plain.inner(), plain.own(), 0, true, resource);
    }
    List<Function> inner = crossings(frames, innermost);
    return new Route(
        named.owner(stack),
        inner,
        callers(frames, innermost),
        shown.lines()[innermost],
        own < 0,
        resource);
  }

  /** The most specific of those from the leaf to this frame. */
  private @Nullable Resource resource(Function[] frames, int last) {
    Resource best = null;
    for (int at = 0; at <= last; at++) {
      if (!resources.containsKey(frames[at].id)) {
        resources.put(frames[at].id, Resource.of(frames[at].qualifiedName));
      }
      Resource resource = resources.get(frames[at].id);
      best = best == null || (resource != null && resource.compareTo(best) < 0) ? resource : best;
    }
    return best;
  }

  private List<Function> callers(Function[] frames, int innermost) {
    List<Function> own = new ArrayList<>();
    own.add(frames[innermost]);
    for (int at = innermost + 1; at < frames.length && own.size() < Route.MAX_OWN; at++) {
      if (frames[at].id != frames[at - 1].id
          && ownCode.continues(frames[innermost], frames[at])
          && !own.contains(frames[at])) {
        own.add(frames[at]);
      }
    }
    if (!ownCode.isSure(frames[innermost])) {
      addNextProject(frames, innermost, own);
    }
    return own;
  }

  /** The guess may be a library that the rules do not know. Its caller is then the reader's. */
  private static void addNextProject(Function[] frames, int innermost, List<Function> own) {
    for (int at = innermost + 1; at < frames.length; at++) {
      Function frame = frames[at];
      if (isUnknownJava(frame)
          && !frame.isGenerated()
          && !frame.project.equals(frames[innermost].project)) {
        own.subList(Math.min(Route.NEAR, own.size()), own.size()).clear();
        if (!own.contains(frame)) {
          own.add(frame);
        }
        return;
      }
    }
  }

  /** The innermost framework method stands in for the reader's code; -1 if there is none. */
  private static int standIn(Function[] frames) {
    for (int at = 1; at < frames.length; at++) {
      if (frames[at].isJava() && frames[at].origin != Origin.JDK && !frames[at].isGenerated()) {
        return at;
      }
    }
    return -1;
  }

  private Route byLeaf(NamedStacks named, int stack) {
    CallTree calls = named.calls;
    int leaf = named.callNode(stack);
    while (calls.nodes.parent(leaf) >= CallTree.FIRST_CALL
        && calls.function(leaf).allocatesForCaller()) {
      leaf = calls.nodes.parent(leaf);
    }
    int caller =
        calls.nodes.parent(leaf) >= CallTree.FIRST_CALL
            ? calls.nodes.label(calls.nodes.parent(leaf))
            : -1;
    long key =
        (long) calls.row(named.owner(stack), calls.nodes.label(leaf)) << Integer.SIZE
            | (caller + 1);
    Route route = byLeaf.get(key);
    if (route == null) {
      Function function = calls.function(leaf);
      route =
          new Route(
              named.owner(stack),
              List.of(),
              caller < 0 ? List.of(function) : List.of(function, calls.functions.get(caller)),
              0,
              true,
              null);
      byLeaf.put(key, route);
    }
    return route;
  }

  /**
   * Keeps the function that the reader's code calls. Code of unknown origin further in may be the
   * reader's too, so there it also keeps the frames on both sides of each crossing.
   */
  private static List<Function> crossings(Function[] frames, int own) {
    List<Function> kept = new ArrayList<>();
    for (int at = 0; at < own; at++) {
      Function frame = frames[at];
      boolean callsOut =
          at > 0
              && isUnknownJava(frame)
              && frames[at - 1].isJava()
              && !frames[at - 1].project.equals(frame.project);
      boolean calledFromOutside =
          frame.isJava()
              && isUnknownJava(frames[at + 1])
              && !frames[at + 1].project.equals(frame.project);
      if ((at == own - 1 || callsOut || calledFromOutside)
          && !frame.isGenerated()
          && frame.role != Role.HOOK
          && !kept.contains(frame)) {
        kept.add(frame);
      }
    }
    if (kept.size() > MAX_INNER) {
      kept.subList(MAX_INNER - 1, kept.size() - 1).clear();
    }
    return kept;
  }

  private static boolean isUnknownJava(Function frame) {
    return frame.isJava() && frame.origin == Origin.OTHER;
  }
}
