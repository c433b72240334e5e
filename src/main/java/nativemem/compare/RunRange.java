package nativemem.compare;

import java.util.List;

/** One figure over the runs of a side: its median, and the least and most that it can have been. */
public record RunRange(long median, long lowest, long highest) {
  static RunRange exactly(long value) {
    return new RunRange(value, value, value);
  }

  public static RunRange over(List<RunRange> runs) {
    if (runs.size() == 1) {
      return runs.get(0);
    }
    long[] values = runs.stream().mapToLong(RunRange::median).sorted().toArray();
    long low = values[(values.length - 1) / 2];
    return new RunRange(
        low + (values[values.length / 2] - low) / 2,
        runs.stream().mapToLong(RunRange::lowest).min().orElseThrow(),
        runs.stream().mapToLong(RunRange::highest).max().orElseThrow());
  }

  public long width() {
    return highest - lowest;
  }

  /** 1 or -1 if even the gap between the ranges is a rise or a fall by the thresholds; else 0. */
  public int directionTo(RunRange after, Thresholds thresholds) {
    if (after.lowest > highest && thresholds.areReached(highest, after.lowest)) {
      return 1;
    }
    return after.highest < lowest && thresholds.areReached(lowest, after.highest) ? -1 : 0;
  }
}
