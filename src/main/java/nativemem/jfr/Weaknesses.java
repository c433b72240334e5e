package nativemem.jfr;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.ledger.Ledger;
import nativemem.profile.ProcessHistory;
import nativemem.profile.ProcessHistory.Trait;
import nativemem.profile.RecordingInfo;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/** Finds what weakens the figures of files that are intact. A clean recording has none. */
final class Weaknesses {
  private static final long SECOND = 1_000_000_000;
  private static final int SAMPLED_FREES_PER_MALLOC = 4;
  private static final int SAMPLED_FREES_FLOOR = 100;
  private static final double LOST_SHARE = 0.02;

  /** {@code record} ends chunks on purpose. A few short gaps cannot hide a leak that goes on. */
  private static final double PLANNED_LOSS_SHARE = 0.1;

  private static final int LOST_FLOOR = 200;
  private static final int TELLING_MISSING_FREES = 10;

  /** Unhooked code frees a few blocks in every process. More than this share means lost events. */
  private static final double MISSING_FREES_SHARE = 0.001;

  private static final int MISSING_FREES_FLOOR = 50;

  private final Map<String, Warning> found = new LinkedHashMap<>();
  private final long missingFrees;
  private final boolean madeByRecord;

  private final long droppedFrees;

  /**
   * Whether {@code record} made the files. It has its own options, and chooses the chunks itself.
   */
  private boolean byRecord;

  private Weaknesses(Ledger ledger, boolean madeByRecord) {
    this.madeByRecord = madeByRecord;
    this.missingFrees = ledger.missingFrees();
    this.droppedFrees = ledger.droppedFrees();
  }

  static List<Warning> of(
      List<RecordedRun> runs,
      @Nullable Long intervalOption,
      Ledger ledger,
      List<ProcessHistory> processes) {
    Weaknesses weaknesses =
        new Weaknesses(
            ledger, !processes.isEmpty() && processes.get(0).has(Trait.LATE_LIBRARIES_HOOKED));
    weaknesses.checkMissingFrees(runs);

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
    weaknesses.checkDropped(runs, processes);
    return new ArrayList<>(weaknesses.found.values());
  }

  /** The profiler's own count, which {@code record} saves, tells beside frees that are missing. */
  private void checkDropped(List<RecordedRun> runs, List<ProcessHistory> processes) {
    long counted = 0;
    for (ProcessHistory process : processes) {
      counted += Objects.requireNonNullElse(process.droppedEvents(), 0L);
    }
    long dropped = Math.max(counted, droppedFrees);
    if (areMany(droppedFrees, runs)
        && dropped >= Math.max(LOST_FLOOR, mallocs(runs) * LOST_SHARE)
        && !found.containsKey("rate-limited")) {
      addDropped(
          runs.get(0),
          (double) dropped / (double) (counted + mallocs(runs)),
          "that came too fast",
          "");
    }
  }

  private static long mallocs(List<RecordedRun> runs) {
    long mallocs = 0;
    for (RecordedRun run : runs) {
      for (RecordedSession session : run.sessions()) {
        mallocs += session.mallocs();
      }
    }
    return mallocs;
  }

  private static boolean areMany(long frees, List<RecordedRun> runs) {
    return frees >= Math.max(MISSING_FREES_FLOOR, mallocs(runs) * MISSING_FREES_SHARE);
  }

  private void checkMissingFrees(List<RecordedRun> runs) {
    if (areMany(missingFrees, runs)) {
      add(
          Warning.note(
              "missing-frees",
              null,
              "The recording lacks at least "
                  + missingFrees
                  + " frees: their addresses were allocated again. The profiler dropped events, or a library frees memory where the profiler cannot see it. Some blocks shown as unfreed may have been freed."));
    }
  }

  private void checkRun(RecordedRun run) {
    if (!run.hasFrees()) {
      add(
          Warning.note(
              "no-frees",
              name(run.sessions().get(0)),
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
    checkBoundaries(run);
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

  /**
   * The profiler drops events while it closes a chunk, which leaves a hole. So does a pause, so a
   * hole counts only where frees are seen to be missing too.
   */
  private void checkBoundaries(RecordedRun run) {
    double lost = 0;
    long recorded = 0;
    Chunk before = null;
    for (RecordedSession session : run.sessions()) {
      for (Chunk after : session.chunks) {
        if (before != null && before.events() > 0 && after.events() > 0) {
          long hole =
              after.epochNanosAt(after.facts().firstTick)
                  - before.epochNanosAt(before.facts().lastTick);
          double rate = Math.min(eventsPerNano(before), eventsPerNano(after));
          if (droppedFrees >= TELLING_MISSING_FREES) {
            lost += Math.min(SECOND, Math.max(0, hole)) * rate;
          }
        }
        recorded += after.events();
        before = after;
      }
    }
    if (lost < Math.max(LOST_FLOOR, recorded * LOST_SHARE)) {
      return;
    }
    if (madeByRecord && lost < recorded * PLANNED_LOSS_SHARE) {
      add(
          Warning.note(
              "chunk-gaps",
              name(run.sessions().get(0)),
              "Roughly "
                  + Math.round(100 * lost / (lost + recorded))
                  + "% of the events were dropped while the profiler saved the names of stacks, which lets the recording survive a kill. Allocated bytes are that much too low, and a few freed blocks may show as unfreed."));
    } else {
      addDropped(
          run,
          lost / (lost + recorded),
          "while it switched chunks",
          " Raise `chunksize` and `chunktime`.");
    }
  }

  private void addDropped(RecordedRun run, double share, String when, String remedy) {
    RecordedSession first = run.sessions().get(0);
    add(
        Warning.serious(
            "dropped-events",
            name(first),
            "The profiler dropped events "
                + when
                + ", roughly "
                + Math.round(100 * share)
                + "% of them. Allocated bytes are too low, and a few freed blocks may show as unfreed."
                + (byRecord ? "" : remedy)
                + (first.interval(0) > 0
                    ? ""
                    : " Sampling, with `"
                        + (byRecord
                            ? RecordingInfo.SAMPLING_OPTION.replace("nativemem=", "--interval ")
                            : RecordingInfo.SAMPLING_OPTION)
                        + "`, halves the events.")));
  }

  static Warning aliasedSampling(String source) {
    return Warning.blindSpot(
        "aliased-sampling",
        source,
        "The program runs a short regular loop, and the sampling interval is a round number that can keep step with it. A site may then be counted twice over or missed altogether, so no margins are given. Record every call, or with `"
            + RecordingInfo.SAMPLING_OPTION
            + "`.");
  }

  private static double eventsPerNano(Chunk chunk) {
    return (double) chunk.events() / Math.max(1, chunk.endEpochNanos() - chunk.startEpochNanos());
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
              "There are far more frees than allocations, so the recording is probably sampled, but it does not state its interval. Sizes are too low until you give the `nativemem=` value, as in `--interval 64k`."));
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
