package nativemem.attribution;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import nativemem.profile.Profile;
import nativemem.profile.Usage;
import nativemem.profile.Warning;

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

  /** A warning, if some suppressions left nothing out of any of these profiles. */
  public List<Warning> unusedSuppressions(List<Profile> profiles) {
    List<String> unused = new ArrayList<>();
    for (Suppression suppression : suppressions) {
      if (profiles.stream()
          .allMatch(
              run ->
                  run.leftOut().getOrDefault(suppression.rule(), Usage.ZERO).allocated().samples()
                      == 0)) {
        unused.add(suppression.rule());
      }
    }
    return unused.isEmpty()
        ? List.of()
        : List.of(
            Warning.note(
                "unused-suppressions",
                unused.get(0) + (unused.size() > 1 ? " and " + (unused.size() - 1) + " more" : ""),
                "This matched nothing that an earlier rule had not. Rules match names of functions, classes and libraries, but not folders or source files."));
  }
}
