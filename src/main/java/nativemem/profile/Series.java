package nativemem.profile;

import com.carrotsearch.hppc.ByteArrayList;
import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;

/**
 * For each stack, a value at each point of the {@link Timeline}. Most are zero and are not stored.
 *
 * @param starts by stack, and one more: where its entries begin in the other two arrays
 */
public record Series(int[] starts, byte[] points, long[] values) {
  /** The values of these stacks together, one a point. */
  public long[] sum(int[] stacks) {
    long[] sums = new long[Timeline.POINTS];
    for (int stack : stacks) {
      for (int at = starts[stack]; at < starts[stack + 1]; at++) {
        sums[points[at]] += values[at];
      }
    }
    return sums;
  }

  /** Takes entries in any order. */
  public static final class Builder {
    private final IntArrayList stacks = new IntArrayList();
    private final ByteArrayList points = new ByteArrayList();
    private final LongArrayList values = new LongArrayList();

    public void add(int stack, int point, long value) {
      if (value != 0) {
        stacks.add(stack);
        points.add((byte) point);
        values.add(value);
      }
    }

    public Series build(int stackCount) {
      int count = stacks.size();
      Series series = new Series(new int[stackCount + 1], new byte[count], new long[count]);
      for (int entry = 0; entry < count; entry++) {
        series.starts[stacks.buffer[entry]]++;
      }
      for (int stack = 1; stack <= stackCount; stack++) {
        series.starts[stack] += series.starts[stack - 1];
      }
      for (int entry = count - 1; entry >= 0; entry--) {
        int at = --series.starts[stacks.buffer[entry]];
        series.points[at] = points.buffer[entry];
        series.values[at] = values.buffer[entry];
      }
      return series;
    }
  }
}
