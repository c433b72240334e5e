package nativemem.profile;

import java.util.Arrays;
import java.util.function.UnaryOperator;

/** A column of {@link Amount}s, held as whole numbers so that sums do not depend on their order. */
public final class Amounts {
  public static final int BLOCK_FRACTIONS = 1024;
  private static final long[] NONE = {};

  private final long interval;
  private boolean marginsHold = true;

  /** Most recordings never have some of the costs, and sums of those take no time. */
  private boolean isUntouched;

  private long[] bytes;
  private long[] samples;

  // What scaling samples up has added; empty if nothing. Times the interval, the first is the
  // variance.
  private long[] addedBytes;
  private long[] addedBlocks;

  /** A column of zeros. The sampling interval is zero if every call was recorded. */
  public Amounts(int rows, long interval) {
    this(
        interval,
        new long[rows],
        new long[rows],
        new long[interval == 0 ? 0 : rows],
        new long[interval == 0 ? 0 : rows]);
    isUntouched = true;
  }

  public Amounts(
      long interval, long[] bytes, long[] samples, long[] addedBytes, long[] addedBlocks) {
    this.interval = interval;
    this.bytes = bytes;
    this.samples = samples;
    this.addedBytes = addedBytes;
    this.addedBlocks = addedBlocks;
  }

  /**
   * The bytes that a sample stands for. The profiler samples by a byte counter that keeps its
   * remainder, so a small block is picked with probability size / interval and a large one always.
   */
  public static long weight(long size, long interval) {
    return Math.max(size, interval);
  }

  /** Adds so many blocks of a size to a row, or with a count below zero takes them out. */
  public void add(int row, int count, long size, long sampledAt) {
    isUntouched = false;
    bytes[row] += count * weight(size, sampledAt);
    samples[row] += count;
    if (size < sampledAt) {
      addedBytes[row] += count * (sampledAt - size);
      addedBlocks[row] += count * ((sampledAt - size) * BLOCK_FRACTIONS / size);
    }
  }

  public void copy(int row, Amounts from) {
    isUntouched = false;
    bytes[row] = from.bytes[row];
    samples[row] = from.samples[row];
    if (interval != 0) {
      addedBytes[row] = from.addedBytes[row];
      addedBlocks[row] = from.addedBlocks[row];
    }
  }

  public void resize(int rows) {
    if (rows != bytes.length) {
      bytes = Arrays.copyOf(bytes, rows);
      samples = Arrays.copyOf(samples, rows);
      addedBytes = Arrays.copyOf(addedBytes, interval == 0 ? 0 : rows);
      addedBlocks = Arrays.copyOf(addedBlocks, interval == 0 ? 0 : rows);
    }
  }

  /** Marks the estimates as having an error that cannot be known. */
  public void dropMargins() {
    marginsHold = false;
  }

  public boolean marginsHold() {
    return marginsHold;
  }

  public int rows() {
    return bytes.length;
  }

  public long bytes(int row) {
    return bytes[row];
  }

  public long samples(int row) {
    return samples[row];
  }

  /** Its blocks before rounding, in {@link #BLOCK_FRACTIONS} of one. */
  public long blockFractions(int row) {
    return samples[row] * BLOCK_FRACTIONS + (addedBlocks.length == 0 ? 0 : addedBlocks[row]);
  }

  public Amount get(int row) {
    return sum(new int[] {row});
  }

  public Amount sum(int[] rows) {
    long count = isUntouched ? 0 : sum(samples, rows);
    long added = count == 0 ? 0 : sum(addedBytes, rows);
    return count == 0
        ? Amount.ZERO
        : new Amount(
            sum(bytes, rows),
            count,
            count + Math.floorDiv(sum(addedBlocks, rows) + BLOCK_FRACTIONS / 2, BLOCK_FRACTIONS),
            marginsHold || added == 0 ? (double) interval * added : Double.NaN);
  }

  private static long sum(long[] part, int[] rows) {
    long sum = 0;
    for (int i = 0; part.length > 0 && i < rows.length; i++) {
      sum += part[rows[i]];
    }
    return sum;
  }

  /** Adds each row to the row of a new column that {@code groups} names, unless that is -1. */
  public Amounts groupBy(int[] groups, int count) {
    return map(part -> group(part, groups, count));
  }

  private static long[] group(long[] part, int[] groups, int count) {
    long[] sums = new long[count];
    for (int row = 0; row < groups.length; row++) {
      if (groups[row] >= 0) {
        sums[groups[row]] += part[row];
      }
    }
    return sums;
  }

  /** Applies a rearrangement that only adds rows up to each of the numbers behind the amounts. */
  public Amounts map(UnaryOperator<long[]> linear) {
    Amounts mapped =
        new Amounts(
            interval,
            linear.apply(bytes),
            linear.apply(samples),
            addedBytes.length == 0 ? NONE : linear.apply(addedBytes),
            addedBlocks.length == 0 ? NONE : linear.apply(addedBlocks));
    mapped.marginsHold = marginsHold;
    return mapped;
  }

  /** As if each row had done so many times the work. The samples stay those that were taken. */
  public Amounts times(double[] factors) {
    Amounts scaled =
        new Amounts(
            interval,
            new long[rows()],
            samples,
            addedBytes.clone(),
            Arrays.copyOf(addedBlocks, rows()));
    scaled.marginsHold = marginsHold;
    for (int row = 0; row < factors.length; row++) {
      long sampled = samples[row] * BLOCK_FRACTIONS;
      scaled.bytes[row] = Math.round(bytes[row] * factors[row]);
      scaled.addedBlocks[row] =
          Math.round((sampled + scaled.addedBlocks[row]) * factors[row]) - sampled;
      if (interval != 0) {
        scaled.addedBytes[row] = Math.round(addedBytes[row] * factors[row] * factors[row]);
      }
    }
    return scaled;
  }

  /** What a column is made of, for storing it. */
  public record Numbers(
      long interval,
      boolean marginsHold,
      long[] bytes,
      long[] samples,
      long[] addedBytes,
      long[] addedBlocks) {}

  public Numbers numbers() {
    return new Numbers(interval, marginsHold, bytes, samples, addedBytes, addedBlocks);
  }

  public static Amounts of(Numbers numbers) {
    Amounts column =
        new Amounts(
            numbers.interval,
            numbers.bytes,
            numbers.samples,
            numbers.addedBytes,
            numbers.addedBlocks);
    column.marginsHold = numbers.marginsHold;
    return column;
  }
}
