package nativemem.attribution;

import com.carrotsearch.hppc.IntObjectHashMap;
import java.util.List;
import java.util.regex.Pattern;
import nativemem.attribution.rules.Role;
import org.jspecify.annotations.Nullable;

/** Applies {@link Filters}, matching each function once however many stacks hold it. */
final class StackFilter {
  /** What the filters say about one function. The suppression is an index, or past the end. */
  private record Matches(boolean included, boolean excluded, int suppression) {}

  private final Filters filters;
  private final IntObjectHashMap<Matches> byFunction = new IntObjectHashMap<>();

  StackFilter(Filters filters) {
    this.filters = filters;
  }

  boolean keepsEverything() {
    return filters.include().isEmpty()
        && filters.exclude().isEmpty()
        && filters.suppressions().isEmpty();
  }

  @Nullable String leavesOutThread(String name) {
    return filters.threads().isEmpty() || anyFinds(filters.threads(), name) ? null : Filters.THREAD;
  }

  @Nullable String leavesOut(Function[] frames) {
    boolean included = filters.include().isEmpty();
    boolean excluded = false;
    int suppression = filters.suppressions().size();
    for (Function frame : frames) {
      // The hook is on every stack, so a rule for the profiler's library would take them all.
      if (frame.role != Role.HOOK) {
        Matches matches = matches(frame);
        included |= matches.included;
        excluded |= matches.excluded;
        suppression = Math.min(suppression, matches.suppression);
      }
    }
    if (!included || excluded) {
      return included ? Filters.EXCLUDE : Filters.INCLUDE;
    }
    return suppression < filters.suppressions().size()
        ? filters.suppressions().get(suppression).rule()
        : null;
  }

  private Matches matches(Function function) {
    Matches matches = byFunction.get(function.id);
    if (matches == null) {
      int suppression = 0;
      while (suppression < filters.suppressions().size()
          && !anyFinds(List.of(filters.suppressions().get(suppression).pattern()), function)) {
        suppression++;
      }
      matches =
          new Matches(
              anyFinds(filters.include(), function),
              anyFinds(filters.exclude(), function),
              suppression);
      byFunction.put(function.id, matches);
    }
    return matches;
  }

  private static boolean anyFinds(List<Pattern> patterns, Function function) {
    return anyFinds(patterns, function.qualifiedName) || anyFinds(patterns, function.location);
  }

  private static boolean anyFinds(List<Pattern> patterns, String text) {
    for (Pattern pattern : patterns) {
      if (pattern.matcher(text).find()) {
        return true;
      }
    }
    return false;
  }
}
