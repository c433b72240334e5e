package nativemem.ledger;

import java.util.List;
import java.util.TreeMap;

/** The most application memory that one thread held, and from when to when it held any. */
final class ThreadPeak {
  private long live;
  private long peak;
  private long fromNanos;
  private long toNanos;

  void change(long bytes, long nanos) {
    if (peak == 0) {
      fromNanos = nanos;
    }
    toNanos = nanos;
    live += bytes;
    peak = Math.max(peak, live);
  }

  /** Returns the highest sum of the peaks of threads at work together, and resets them all. */
  static long endRun(List<ThreadPeak> threads) {
    TreeMap<Long, Long> changes = new TreeMap<>();
    for (ThreadPeak thread : threads) {
      if (thread.peak > 0) {
        changes.merge(thread.fromNanos, thread.peak, Long::sum);
        changes.merge(
            thread.live > 0 ? Long.MAX_VALUE : thread.toNanos + 1, -thread.peak, Long::sum);
      }
      thread.live = 0;
      thread.peak = 0;
    }
    long together = 0;
    long highest = 0;
    for (long change : changes.values()) {
      together += change;
      highest = Math.max(highest, together);
    }
    return highest;
  }
}
