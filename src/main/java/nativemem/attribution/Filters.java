package nativemem.attribution;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import nativemem.profile.Profile;

/** Which allocations count. Times are from the start of the recording. */
public record Filters(
    List<Pattern> include,
    List<Pattern> exclude,
    List<Pattern> threads,
    long fromNanos,
    long toNanos,
    List<Suppression> suppressions) {
  static final String INCLUDE = "--include";
  static final String EXCLUDE = "--exclude";
  static final String THREAD = "--thread";

  boolean hasWindow() {
    return fromNanos > 0 || toNanos < Long.MAX_VALUE;
  }

  /** Every reason for which these filters can leave an allocation out, as reports word it. */
  public List<String> reasons() {
    Set<String> reasons = new LinkedHashSet<>();
    if (hasWindow()) {
      reasons.add(Profile.OUTSIDE_WINDOW);
    }
    if (!threads.isEmpty()) {
      reasons.add(THREAD);
    }
    if (!include.isEmpty()) {
      reasons.add(INCLUDE);
    }
    if (!exclude.isEmpty()) {
      reasons.add(EXCLUDE);
    }
    for (Suppression suppression : suppressions) {
      reasons.add(suppression.rule());
    }
    return new ArrayList<>(reasons);
  }

  boolean judgesStacks() {
    return !include.isEmpty() || !exclude.isEmpty() || !suppressions.isEmpty();
  }

  static boolean anyFinds(List<Pattern> patterns, String text) {
    for (Pattern pattern : patterns) {
      if (pattern.matcher(text).find()) {
        return true;
      }
    }
    return false;
  }
}
