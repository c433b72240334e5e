package nativemem.jfr;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import nativemem.ledger.Ledger;
import nativemem.profile.ProcessHistory;
import nativemem.profile.RecordingInfo;
import nativemem.profile.Warning;

/**
 * Judges whether the profiler dropped events. It leaves no marker, so the evidence is a block whose
 * address was allocated again with no free in between. Only then are the losses estimated.
 */
final class LostEvents {
  /**
   * Unhooked code frees a few blocks in every process; so many, and one in a thousand, are more.
   */
  private static final int MANY_FREES = 50;

  private static final double MANY_FREES_SHARE = 0.001;

  /** A hole between chunks loses the frees of only the few blocks that were live across it. */
  private static final int TELLING_FREES = 10;

  /** From here, losses show in the figures. */
  private static final int LOST_FLOOR = 200;

  private static final double LOST_SHARE = 0.02;

  /** {@code record} ends chunks on purpose. A few short gaps cannot hide a leak that goes on. */
  private static final double PLANNED_LOSS_SHARE = 0.1;

  private static final long LONGEST_HOLE_NANOS = 1_000_000_000;

  private final List<Warning> found = new ArrayList<>();
  private final boolean madeByRecord;
  private long mallocs;

  private LostEvents(List<RecordedRun> runs, List<ProcessHistory> processes) {
    this.madeByRecord =
        !processes.isEmpty() && processes.get(0).has(ProcessHistory.Trait.LATE_LIBRARIES_HOOKED);
    for (RecordedRun run : runs) {
      for (RecordedSession session : run.sessions()) {
        mallocs += session.mallocs();
      }
    }
  }

  /** With {@code explained}, the recording's settings already say that events were left out. */
  static List<Warning> of(
      List<RecordedRun> runs, Ledger ledger, List<ProcessHistory> processes, boolean explained) {
    LostEvents losses = new LostEvents(runs, processes);
    if (losses.areMany(ledger.missingFrees())) {
      losses.found.add(
          Warning.note(
              "missing-frees",
              null,
              "The recording lacks at least "
                  + ledger.missingFrees()
                  + " frees: their addresses were allocated again. The profiler dropped events, or a library frees memory where the profiler cannot see it. Some blocks shown as unfreed may have been freed."));
    }
    if (ledger.droppedFrees() >= TELLING_FREES && !explained) {
      runs.forEach(losses::checkHoles);
      losses.checkCount(runs.get(0), ledger.droppedFrees(), processes);
    }
    return losses.found;
  }

  private boolean areMany(long frees) {
    return frees >= Math.max(MANY_FREES, mallocs * MANY_FREES_SHARE);
  }

  /** The profiler drops events while it closes a chunk, which leaves a hole in time. */
  private void checkHoles(RecordedRun run) {
    double lost = 0;
    long recorded = 0;
    Chunk before = null;
    for (RecordedSession session : run.sessions()) {
      for (Chunk after : session.chunks) {
        if (before != null && before.events() > 0 && after.events() > 0) {
          long hole =
              after.epochNanosAt(after.facts().firstTick)
                  - before.epochNanosAt(before.facts().lastTick);
          lost +=
              Math.min(LONGEST_HOLE_NANOS, Math.max(0, hole))
                  * Math.min(eventsPerNano(before), eventsPerNano(after));
        }
        recorded += after.events();
        before = after;
      }
    }
    if (lost < Math.max(LOST_FLOOR, recorded * LOST_SHARE)) {
      return;
    }
    double share = lost / (lost + recorded);
    if (madeByRecord && share < PLANNED_LOSS_SHARE) {
      found.add(
          Warning.note(
              "chunk-gaps",
              run.name(),
              "Roughly "
                  + Math.round(100 * share)
                  + "% of the events were dropped while the profiler saved the names of stacks, which lets the recording survive a kill. Allocated bytes are that much too low, and a few freed blocks may show as unfreed."));
    } else {
      addDropped(
          run,
          share,
          "while it switched chunks",
          madeByRecord ? "" : " Raise `chunksize` and `chunktime`.");
    }
  }

  /**
   * The profiler's own count, which {@code record} saves, tells only beside frees that are missing.
   */
  private void checkCount(RecordedRun run, long droppedFrees, List<ProcessHistory> processes) {
    long counted = 0;
    for (ProcessHistory process : processes) {
      counted += Objects.requireNonNullElse(process.droppedEvents(), 0L);
    }
    long dropped = Math.max(counted, droppedFrees);
    if (areMany(droppedFrees) && dropped >= Math.max(LOST_FLOOR, mallocs * LOST_SHARE)) {
      addDropped(run, (double) dropped / (double) (counted + mallocs), "that came too fast", "");
    }
  }

  private void addDropped(RecordedRun run, double share, String when, String remedy) {
    String option =
        madeByRecord
            ? RecordingInfo.SAMPLING_OPTION.replace("nativemem=", "--interval ")
            : RecordingInfo.SAMPLING_OPTION;
    found.add(
        Warning.serious(
            "dropped-events",
            run.name(),
            "The profiler dropped events "
                + when
                + ", roughly "
                + Math.round(100 * share)
                + "% of them. Allocated bytes are too low, and a few freed blocks may show as unfreed."
                + remedy
                + (run.sessions().get(0).interval(0) > 0
                    ? ""
                    : " Sampling, with `" + option + "`, halves the events.")));
  }

  private static double eventsPerNano(Chunk chunk) {
    return (double) chunk.events() / Math.max(1, chunk.endEpochNanos() - chunk.startEpochNanos());
  }
}
