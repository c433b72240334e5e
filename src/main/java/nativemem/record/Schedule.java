package nativemem.record;

import java.time.Duration;

/** When the next reading of a process is due. Readings thin out as the recording gets longer. */
final class Schedule {
  private static final long SHORTEST_GAP = Duration.ofMillis(500).toNanos();

  /**
   * How long to wait: a share of the time so far, and a multiple of what a reading takes. The first
   * keeps readings few, and the second keeps them cheap in a process with a very large map.
   */
  private record Pace(double share, int multiple) {}

  private static final Pace ALWAYS = new Pace(1 / 5.0, 20);
  private static final Pace ON_THE_MOVE = new Pace(1 / 64.0, 200);

  /** RSS is on the move when it has changed by this share. */
  private static final double MOVE = 0.05;

  private long lastNanos = -1;
  private long lastResident;
  private long lastCost;
  private long cost;

  /** Times count from the start of the recording. */
  boolean isDue(long nanos, long resident) {
    long gap = nanos - lastNanos;
    boolean moved = Math.abs(resident - lastResident) > MOVE * lastResident;
    return lastNanos < 0
        || (gap >= SHORTEST_GAP
            && (hasWaited(ALWAYS, nanos) || (moved && hasWaited(ON_THE_MOVE, nanos))));
  }

  private boolean hasWaited(Pace pace, long nanos) {
    long gap = nanos - lastNanos;
    return gap >= pace.share * nanos && gap >= pace.multiple * cost;
  }

  void taken(long nanos, long resident, long costNanos) {
    // One slow reading is a busy machine; two in a row are the price of this process.
    cost = lastNanos < 0 ? 0 : Math.min(lastCost, costNanos);
    lastCost = costNanos;
    lastNanos = nanos;
    lastResident = resident;
  }
}
