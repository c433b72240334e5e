package nativemem.jfr;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.ledger.Ledger;
import nativemem.profile.ProcessHistory;
import nativemem.profile.RecordingInfo;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/** Finds what weakens the figures of files that are intact. A clean recording has none. */
final class Weaknesses {
  private static final long SECOND = 1_000_000_000;
  private static final int SAMPLED_FREES_PER_MALLOC = 4;
  private static final int SAMPLED_FREES_FLOOR = 100;

  private final Map<String, Warning> found = new LinkedHashMap<>();

  private Weaknesses() {}

  static List<Warning> of(
      List<RecordedRun> runs,
      @Nullable Long intervalOption,
      Ledger ledger,
      List<ProcessHistory> processes) {
    Weaknesses weaknesses = new Weaknesses();

    if (runs.size() > 1) {
      weaknesses.add(
          Warning.note(
              "separate-runs",
              null,
              "These are "
                  + runs.size()
                  + " separate processes. Allocated and unfreed bytes are their sums, and the peak is the highest of any one. To compare them, use `nativemem-report diff`."));
    }
    for (RecordedRun run : runs) {
      weaknesses.checkRun(run);
      for (RecordedSession session : run.sessions()) {
        weaknesses.checkSession(session, intervalOption);
      }
    }
    LostEvents.of(runs, ledger, processes, weaknesses.found.containsKey("rate-limited"))
        .forEach(weaknesses::add);
    if (ledger.isAliased()) {
      weaknesses.add(
          Warning.blindSpot(
              "aliased-sampling",
              runs.get(0).name(),
              "The program runs a short regular loop, and the sampling interval is a round number that can keep step with it. A site may then be counted twice over or missed altogether, so no margins are given. Record every call, or with `"
                  + RecordingInfo.SAMPLING_OPTION
                  + "`."));
    }
    return new ArrayList<>(weaknesses.found.values());
  }

  private void checkRun(RecordedRun run) {
    if (!run.hasFrees()) {
      add(
          Warning.note(
              "no-frees",
              run.name(),
              "No frees were recorded, so unfreed memory and the peak are unknown. Record without `nofree` to get them."));
    }
    for (int i = 1; i < run.sessions().size(); i++) {
      RecordedSession after = run.sessions().get(i);
      if (!isLoopRollover(run.sessions().get(i - 1), after)) {
        add(
            Warning.serious(
                "recording-gap",
                name(after),
                "The recording has a gap: the profiler was stopped and resumed, or a file of the series is missing. Blocks freed in the gap show as unfreed."));
      }
    }
  }

  /** {@code loop=} is not recorded, but it restarts at once, from a timer that ticks in seconds. */
  private static boolean isLoopRollover(RecordedSession before, RecordedSession after) {
    long length = before.endEpochNanos() - before.startEpochNanos();
    long offBeat = Math.abs(length - Math.round((double) length / SECOND) * SECOND);
    boolean timed =
        after.host.startedWithLoop
            || length > 60 * SECOND
            || (length > SECOND / 2 && offBeat < SECOND / 10);
    long gap = after.startEpochNanos() - before.endEpochNanos();
    return timed && after.first().facts().startsSession() && gap < Math.min(SECOND, length / 10);
  }

  private void checkSession(RecordedSession session, @Nullable Long intervalOption) {
    if (session.opening.limitedTypes.contains(session.first().mallocTypeId())) {
      add(
          Warning.serious(
              "rate-limited",
              name(session),
              "The profiler's `ratelimit` dropped allocations and frees alike. Allocated bytes are too low, and freed blocks can show as unfreed. Record without it; `"
                  + RecordingInfo.SAMPLING_OPTION
                  + "` is a safe way to get a smaller file."));
    }
    if (!session.statesInterval()
        && intervalOption == null
        && session.frees() > SAMPLED_FREES_FLOOR + SAMPLED_FREES_PER_MALLOC * session.mallocs()) {
      add(
          Warning.serious(
              "unstated-sampling",
              name(session),
              "There are far more frees than allocations, so the recording is probably sampled, but it does not state its interval. Sizes are too low until you give the `nativemem=` value, as in `--interval 106033`."));
    }
    if (session.statesInterval()
        && intervalOption != null
        && session.interval(0) != intervalOption) {
      add(
          Warning.note(
              "interval-ignored",
              name(session),
              "The recording states its own sampling interval, which was used in place of `--interval`."));
    }
  }

  private static String name(RecordedSession session) {
    return session.first().span().source().name();
  }

  private void add(Warning warning) {
    found.putIfAbsent(warning.code(), warning);
  }
}
