package nativemem.compare;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import nativemem.attribution.Analysis;
import nativemem.findings.BlindSpots;
import nativemem.profile.RecordingInfo;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/** Finds the ways in which two sides were not recorded alike. */
final class Mismatches {
  private static final double DURATION_RATIO = 1.25;

  /** Below this, a difference in duration is start-up jitter. */
  private static final long DURATION_NANOS = 2_000_000_000L;

  private Mismatches() {}

  /**
   * The runs' own warnings, each once, and then the differences between them.
   *
   * @param needsFrees whether a measure that is to decide cannot be known without them
   */
  static List<Warning> warnings(
      List<Analysis> runs, int baselineRuns, boolean scaled, boolean needsFrees) {
    List<Warning> warnings = new ArrayList<>(own(runs, needsFrees));
    warnings.addAll(
        runs.get(0)
            .settings()
            .filters()
            .unusedSuppressions(runs.stream().map(Analysis::profile).toList()));
    if (runs.stream().allMatch(Analysis::selectsNothing)) {
      warnings.add(
          Warning.serious(
              "nothing-selected",
              null,
              "The filters left nothing on either side. Check `--include`, `--thread`, `--from` and `--to`."));
    }
    warnings.addAll(
        differences(runs.stream().map(run -> run.profile().info()).toList(), baselineRuns, scaled));
    return warnings;
  }

  private static Collection<Warning> own(List<Analysis> runs, boolean needsFrees) {
    Map<String, Warning> own = new LinkedHashMap<>();
    for (Analysis run : runs) {
      for (Warning warning :
          Stream.concat(run.profile().warnings().stream(), BlindSpots.of(run).stream()).toList()) {
        String source =
            Objects.requireNonNullElse(warning.source(), run.profile().info().inputs().get(0));
        boolean noFrees = warning.code().equals("no-frees");
        own.putIfAbsent(
            warning.code(),
            new Warning(
                warning.code(),
                source,
                noFrees
                    ? "No frees were recorded, so only allocated bytes are compared, and a leak would go unseen. Record without `nofree`."
                        + (needsFrees
                            ? " To judge by allocated bytes alone, give `--fail-on allocated`."
                            : "")
                    : warning.message(),
                warning.blocksChecks(),
                warning.blocksPassing() || (noFrees && needsFrees)));
      }
    }
    // A comparison says for itself which processes it added up.
    own.remove("separate-runs");
    return own.values();
  }

  private static List<Warning> differences(
      List<RecordingInfo> infos, int baselineRuns, boolean scaled) {
    List<Warning> warnings = new ArrayList<>();
    if (differ(infos, RecordingInfo::runs)) {
      warnings.add(
          Warning.note(
              "process-counts-differ",
              null,
              "The runs hold different numbers of processes. What each process sets up is allowed for; a process that is missing may hide a leak."));
    }
    if (differ(infos, RecordingInfo::interval)) {
      warnings.add(
          Warning.note(
              "intervals-differ",
              null,
              "The sampling intervals differ. Both sides are scaled to estimates, but small changes are lost in the sampling error. Record both with the same `nativemem=` value."));
    }
    if (differ(infos, RecordingInfo::profilerVersion)
        || differ(infos, info -> info.settings().get("cstack"))
        || differ(infos, info -> info.settings().get("jstackdepth"))) {
      warnings.add(
          Warning.note(
              "settings-differ",
              null,
              "The profiler's version or its stack settings differ, so the same allocation can show under different stacks."));
    }
    if (differ(infos, RecordingInfo::jvm)) {
      warnings.add(
          Warning.note(
              "jvms-differ",
              null,
              "The JVMs differ, so a change may come from the JDK and not from your code."));
    }
    double before = meanNanos(infos.subList(0, baselineRuns));
    double after = meanNanos(infos.subList(baselineRuns, infos.size()));
    if (!scaled
        && !differ(infos, RecordingInfo::runs)
        && Math.abs(after - before) > DURATION_NANOS
        && Math.max(before, after) > DURATION_RATIO * Math.min(before, after)) {
      warnings.add(
          Warning.note(
              "durations-differ",
              null,
              "The durations differ: "
                  + Math.round(before / 1e9)
                  + " s against "
                  + Math.round(after / 1e9)
                  + " s. Unless both sides did the same work, scale with `--per-second` or `--operations`."));
    }
    return warnings;
  }

  /** A fact that a recording does not state differs from nothing. */
  private static boolean differ(
      List<RecordingInfo> infos, Function<RecordingInfo, @Nullable Object> fact) {
    return infos.stream().map(fact).filter(Objects::nonNull).distinct().count() > 1;
  }

  private static double meanNanos(List<RecordingInfo> infos) {
    return infos.stream().mapToLong(RecordingInfo::durationNanos).average().orElseThrow();
  }
}
