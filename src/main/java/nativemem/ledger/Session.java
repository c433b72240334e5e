package nativemem.ledger;

import java.util.List;

/**
 * The events between one start of the profiler and its stop. They share a clock and an interval.
 *
 * @param offsetNanos when it started, from the start of its run
 * @param interval the sampling interval in bytes; zero for every call
 * @param segments in file order
 */
public record Session(
    long offsetNanos, long startTick, double nanosPerTick, long interval, List<Segment> segments) {
  long nanosAt(long tick) {
    return offsetNanos + (long) ((tick - startTick) * nanosPerTick);
  }
}
