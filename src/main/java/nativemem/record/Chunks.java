package nativemem.record;

import java.time.Duration;

/**
 * When to end the profiler's chunk. Only that writes the names of stacks, so it is what survives a
 * kill; but the profiler drops every event while it does so.
 */
final class Chunks {
  /** The profiler's own setting, for when it cannot be reached. */
  static final Duration FALLBACK = Duration.ofSeconds(90);

  /** A busy process fills the default of 100 MB in seconds, and would drop events each time. */
  static final String LARGEST = "900m";

  private static final long LONGEST = Duration.ofMinutes(1).toNanos();
  private static final long FIRST = Duration.ofSeconds(1).toNanos();
  private static final long USUAL = Duration.ofSeconds(5).toNanos();

  /** A chunk lasts this many times as long as the last took to end, so that 1% is dropped. */
  private static final int PATIENCE = 100;

  /** A process that has grown by this share since may be about to be killed, and waits less. */
  private static final double ALARMING_GROWTH = 0.25;

  private static final int HURRIED = 25;

  private final boolean seldom;
  private final long shortest;
  private long lastNanos;
  private long lastResident;
  private long cost;

  /**
   * A JVM that was just launched may do all its work in a moment, which a gap could swallow whole.
   */
  Chunks(boolean seldom, boolean launched) {
    this.seldom = seldom;
    this.shortest = launched ? USUAL : FIRST;
  }

  /** Times count from the start of the recording. */
  boolean isDue(long nanos, long resident) {
    long gap = nanos - lastNanos;
    if (seldom || gap >= LONGEST) {
      return gap >= LONGEST;
    }
    return gap >= Math.max(shortest, Math.min(USUAL, 2 * lastNanos))
        && gap >= cost * (resident > lastResident * (1 + ALARMING_GROWTH) ? HURRIED : PATIENCE);
  }

  void ended(long nanos, long resident, long costNanos) {
    lastNanos = nanos;
    lastResident = resident;
    cost = costNanos;
  }
}
