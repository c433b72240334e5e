package nativemem.ledger;

import java.util.Arrays;
import nativemem.profile.Amounts;
import nativemem.profile.Lives;
import nativemem.profile.Series;
import nativemem.profile.Timeline;

/** Sums the blocks that each run leaves stranded, and when they were born. */
final class Strandings {
  final Amounts stranded;

  private final Series.Builder samples = new Series.Builder();
  private final Series.Builder bytes = new Series.Builder();
  private byte[] judgedUntil = {};

  // Of the stack being added, by point.
  private final long[] samplesAt = new long[Timeline.POINTS];
  private final long[] bytesAt = new long[Timeline.POINTS];

  Strandings(long interval) {
    this.stranded = new Amounts(0, interval);
  }

  void resize(int stacks) {
    stranded.resize(stacks);
    judgedUntil = Arrays.copyOf(judgedUntil, stacks);
  }

  void addRun(Run run, LiveBlocks blocks, Lifetimes lifetimes, long endNanos) {
    ByStack live = new ByStack(blocks, judgedUntil.length);
    for (int stack = 0, from = 0; stack < judgedUntil.length; from = live.ends[stack++]) {
      if (from < live.ends[stack]) {
        long firstInFlight = Long.MAX_VALUE;
        if (lifetimes.hasFreed(stack)) {
          long[] births = Arrays.copyOfRange(live.births, from, live.ends[stack]);
          Arrays.sort(births);
          int count = lifetimes.stranded(stack, births, endNanos);
          firstInFlight = count < births.length ? births[count] : firstInFlight;
        }
        judgedUntil[stack] = (byte) Math.max(judgedUntil[stack], run.pointAt(firstInFlight));
        add(run, stack, live, from, firstInFlight);
      }
    }
  }

  private void add(Run run, int stack, ByStack live, int from, long bornBefore) {
    long points = 0;
    for (int at = from; at < live.ends[stack]; at++) {
      long born = live.births[at];
      if (born < bornBefore) {
        int point = run.pointAt(born);
        long interval = run.intervalAt(born);
        stranded.add(stack, 1, live.sizes[at], interval);
        samplesAt[point]++;
        bytesAt[point] += Amounts.weight(live.sizes[at], interval);
        points |= 1L << point;
      }
    }
    for (; points != 0; points &= points - 1) {
      int point = Long.numberOfTrailingZeros(points);
      samples.add(stack, point, samplesAt[point]);
      bytes.add(stack, point, bytesAt[point]);
      samplesAt[point] = 0;
      bytesAt[point] = 0;
    }
  }

  /** The live blocks that count, sorted by stack. */
  private static final class ByStack {
    /** By stack: where its blocks end. */
    final int[] ends;

    final long[] births;
    final long[] sizes;

    ByStack(LiveBlocks blocks, int stacks) {
      ends = new int[stacks + 1];
      for (int slot = 0; slot < blocks.slots(); slot++) {
        if (blocks.size(slot) != 0 && blocks.payer(slot) >= 0) {
          ends[blocks.payer(slot) + 1]++;
        }
      }
      for (int stack = 1; stack < ends.length; stack++) {
        ends[stack] += ends[stack - 1];
      }
      births = new long[ends[stacks]];
      sizes = new long[births.length];
      for (int slot = 0; slot < blocks.slots(); slot++) {
        if (blocks.size(slot) != 0 && blocks.payer(slot) >= 0) {
          int at = ends[blocks.payer(slot)]++;
          births[at] = blocks.nanos(slot);
          sizes[at] = blocks.size(slot);
        }
      }
    }
  }

  Lives lives(byte[] lastBirths, int firstPoint, int lastPoint) {
    int stacks = judgedUntil.length;
    return new Lives(
        samples.build(stacks), bytes.build(stacks), lastBirths, judgedUntil, firstPoint, lastPoint);
  }
}
