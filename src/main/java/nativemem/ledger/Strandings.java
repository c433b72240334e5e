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

  Strandings(long interval) {
    this.stranded = new Amounts(0, interval);
  }

  void resize(int stacks) {
    stranded.resize(stacks);
    judgedUntil = Arrays.copyOf(judgedUntil, stacks);
  }

  void addRun(Run run, LiveBlocks blocks, Lifetimes lifetimes, long endNanos) {
    int[] ends = new int[judgedUntil.length + 1];
    int[] slots = byStack(blocks, ends);
    long[] samplesAt = new long[Timeline.POINTS];
    long[] bytesAt = new long[Timeline.POINTS];
    for (int stack = 0, from = 0; stack < judgedUntil.length; from = ends[stack++]) {
      if (from == ends[stack]) {
        continue;
      }
      long firstInFlight =
          lifetimes.hasFreed(stack)
              ? firstInFlight(
                  stack, Arrays.copyOfRange(slots, from, ends[stack]), blocks, lifetimes, endNanos)
              : Long.MAX_VALUE;
      judgedUntil[stack] = (byte) Math.max(judgedUntil[stack], run.pointAt(firstInFlight));
      for (int at = from; at < ends[stack]; at++) {
        long born = blocks.nanos(slots[at]);
        if (born < firstInFlight) {
          long size = blocks.size(slots[at]);
          stranded.add(stack, 1, size, run.intervalAt(born));
          samplesAt[run.pointAt(born)]++;
          bytesAt[run.pointAt(born)] += Amounts.weight(size, run.intervalAt(born));
        }
      }
      samples.drain(stack, samplesAt);
      bytes.drain(stack, bytesAt);
    }
  }

  /** The birth of a stack's oldest live block that is not stranded. */
  private static long firstInFlight(
      int stack, int[] slots, LiveBlocks blocks, Lifetimes lifetimes, long endNanos) {
    long[] births = new long[slots.length];
    for (int at = 0; at < slots.length; at++) {
      births[at] = blocks.nanos(slots[at]);
    }
    Arrays.sort(births);
    int count = lifetimes.stranded(stack, births, endNanos);
    return count < births.length ? births[count] : Long.MAX_VALUE;
  }

  /** The slots of the blocks that count, sorted by stack. Fills in where each stack's end. */
  private static int[] byStack(LiveBlocks blocks, int[] ends) {
    for (int slot = 0; slot < blocks.slots(); slot++) {
      if (blocks.size(slot) != 0 && blocks.payer(slot) >= 0) {
        ends[blocks.payer(slot) + 1]++;
      }
    }
    for (int stack = 1; stack < ends.length; stack++) {
      ends[stack] += ends[stack - 1];
    }
    int[] slots = new int[ends[ends.length - 1]];
    for (int slot = 0; slot < blocks.slots(); slot++) {
      if (blocks.size(slot) != 0 && blocks.payer(slot) >= 0) {
        slots[ends[blocks.payer(slot)]++] = slot;
      }
    }
    return slots;
  }

  Lives lives(byte[] lastBirths, int firstPoint, int lastPoint) {
    int stacks = judgedUntil.length;
    return new Lives(
        samples.build(stacks), bytes.build(stacks), lastBirths, judgedUntil, firstPoint, lastPoint);
  }
}
