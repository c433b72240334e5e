package nativemem.attribution;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.profile.Usage;
import org.jspecify.annotations.Nullable;

/**
 * The stacks of one or more runs, arranged by their {@link Route}. A root holds those that share
 * the reader's innermost function and the way from it to the allocator; below it they part by its
 * callers. Reports cut sites from this tree, and comparisons look for changes in it.
 */
public final class SiteTree {
  /** The route of any one of its stacks. The first {@code depth} own frames are those of all. */
  public final Route route;

  public final int depth;

  private final List<Analysis> runs;
  private final Map<Function, SiteTree> callers = new LinkedHashMap<>();
  private final IntArrayList[] ending;
  private final @Nullable Usage[] usage;
  private boolean near;

  private SiteTree(List<Analysis> runs, Route route, int depth) {
    this.runs = runs;
    this.route = route;
    this.depth = depth;
    this.ending = new IntArrayList[runs.size()];
    this.usage = new Usage[runs.size()];
    for (int run = 0; run < ending.length; run++) {
      ending[run] = new IntArrayList(0);
    }
  }

  /**
   * The roots. Lines part them only in a single run, as they shift between versions of the code.
   */
  public static List<SiteTree> of(List<Analysis> runs) {
    Routes routes = new Routes(runs.get(0));
    Map<List<Object>, SiteTree> roots = new LinkedHashMap<>();
    IdentityHashMap<Route, SiteTree> ends = new IdentityHashMap<>();
    for (int run = 0; run < runs.size(); run++) {
      for (int stack : runs.get(run).stacks()) {
        Route route = routes.of(runs.get(run).named(), stack);
        SiteTree end = ends.get(route);
        if (end == null) {
          List<Object> key =
              List.of(
                  route.owner().ordinal(),
                  route.resource() == null ? -1 : route.resource().ordinal(),
                  route.inner(),
                  route.own().get(0),
                  runs.size() == 1 ? route.line() : 0);
          if (!roots.containsKey(key)) {
            roots.put(key, new SiteTree(runs, route, 1));
          }
          end = Objects.requireNonNull(roots.get(key)).descend(route);
          ends.put(route, end);
        }
        end.ending[run].add(stack);
      }
    }
    return new ArrayList<>(roots.values());
  }

  private SiteTree descend(Route way) {
    if (depth == way.own().size()) {
      return this;
    }
    near |= way.isNear(depth);
    SiteTree caller = callers.get(way.own().get(depth));
    if (caller == null) {
      caller = new SiteTree(runs, way, depth + 1);
      callers.put(caller.function(), caller);
    }
    return caller.descend(way);
  }

  /** The outermost own frame that all its stacks share. */
  public Function function() {
    return route.own().get(depth - 1);
  }

  public Collection<SiteTree> callers() {
    return callers.values();
  }

  /** Whether its callers are close enough to the allocation that they always name a site. */
  public boolean hasNearCallers() {
    return near;
  }

  /** The stacks that have no further own caller. */
  public int[] endingHere(int run) {
    return ending[run].toArray();
  }

  /** Its stacks and those of all its callers. */
  public int[] stacks(int run) {
    return collect(run, new IntArrayList()).toArray();
  }

  private IntArrayList collect(int run, IntArrayList into) {
    into.add(ending[run].buffer, 0, ending[run].size());
    for (SiteTree caller : callers.values()) {
      caller.collect(run, into);
    }
    return into;
  }

  public Usage usage(int run) {
    Usage sum = usage[run];
    if (sum == null) {
      sum = ending[run].isEmpty() ? Usage.ZERO : runs.get(run).profile().usage(endingHere(run));
      for (SiteTree caller : callers.values()) {
        sum = sum.plus(caller.usage(run));
      }
      usage[run] = sum;
    }
    return sum;
  }
}
