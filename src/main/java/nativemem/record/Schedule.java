package nativemem.record;

import java.time.Duration;

/** When the next reading of a process is due. Readings thin out as the recording gets longer. */
final class Schedule {
  private static final long SHORTEST_GAP = Duration.ofMillis(500).toNanos();

  /** A reading waits this many times as long as the last took, so they take 1% of the time. */
  private static final int PATIENCE = 100;

  /** As shares of the time so far: the longest gap, and the shortest while RSS is on the move. */
  private static final double LONGEST_SHARE = 1 / 5.0;

  private static final double SHORTEST_SHARE = 1 / 64.0;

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
        || (gap >= Math.max(SHORTEST_GAP, PATIENCE * cost)
            && gap >= nanos * (moved ? SHORTEST_SHARE : LONGEST_SHARE));
  }

  void taken(long nanos, long resident, long costNanos) {
    // One slow reading is a busy machine; two in a row are the price of this process.
    cost = lastNanos < 0 ? 0 : Math.min(lastCost, costNanos);
    lastCost = costNanos;
    lastNanos = nanos;
    lastResident = resident;
  }
}
