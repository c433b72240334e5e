package nativemem.ledger;

import java.util.Arrays;

/**
 * Tells which of the blocks that are live at the end of a run are stranded, by the lives of the
 * blocks that their stack did free.
 *
 * <p>A block is stranded if nine in ten of its stack's blocks that got as old were never freed, and
 * its turn has passed: a younger one was freed, or it is four times as old as any that was. The
 * first part spares the old entries of a cache, and the second a batch that is still at work.
 *
 * <p>A stack that frees in order of birth, as a queue does, has also stranded those that it
 * skipped.
 */
final class Lifetimes {
  private static final int SURVIVORS_PER_FREED = 9;
  private static final int OVERDUE = 4;

  /**
   * So many frees show an order, and so many skipped blocks are not threads in each other's way.
   */
  private static final int ORDERLY_FREES = 20;

  private static final int SKIPPED = 4;

  /** Lives are counted from this fraction of the run up, in four steps to each doubling. */
  private static final int OCTAVES = 10;

  private static final int STEP_BITS = 2;
  private static final int BUCKETS = (OCTAVES + 2) << STEP_BITS;
  private static final long NEVER = -1;

  private final long shortNanos;

  // By stack.
  private long[] latestFreedBirth = {};
  private long[] longestLife = {};
  private long[] furthestOvertaken = {};
  private long[] frees = {};
  private int[] lostFrees = {};
  private int[][] livesByBucket = {};

  Lifetimes(long runNanos, int stacks) {
    this.shortNanos = Long.highestOneBit(Math.max(1 << STEP_BITS, runNanos >> OCTAVES));
    resize(stacks);
  }

  void resize(int stacks) {
    int known = longestLife.length;
    latestFreedBirth = Arrays.copyOf(latestFreedBirth, stacks);
    Arrays.fill(latestFreedBirth, Math.min(known, stacks), stacks, NEVER);
    longestLife = Arrays.copyOf(longestLife, stacks);
    furthestOvertaken = Arrays.copyOf(furthestOvertaken, stacks);
    frees = Arrays.copyOf(frees, stacks);
    lostFrees = Arrays.copyOf(lostFrees, stacks);
    livesByBucket = Arrays.copyOf(livesByBucket, stacks);
  }

  void freed(int stack, long born, long nanos) {
    long life = nanos - born;
    frees[stack]++;
    furthestOvertaken[stack] = Math.max(furthestOvertaken[stack], latestFreedBirth[stack] - born);
    latestFreedBirth[stack] = Math.max(latestFreedBirth[stack], born);
    longestLife[stack] = Math.max(longestLife[stack], life);
    if (life >= shortNanos) {
      if (livesByBucket[stack] == null) {
        livesByBucket[stack] = new int[BUCKETS];
      }
      livesByBucket[stack][bucket(life)]++;
    }
  }

  /** A block was found freed with no free recorded or, with -1, that free has come after all. */
  void lostFree(int stack, int sign) {
    lostFrees[stack] += sign;
  }

  int lostFrees(int stack) {
    return lostFrees[stack];
  }

  boolean hasFreed(int stack) {
    return latestFreedBirth[stack] != NEVER;
  }

  /** Of a stack's live blocks, whose births are given oldest first, how many are stranded. */
  int stranded(int stack, long[] births, long endNanos) {
    // A stack that is seen to lose frees has lost others whose addresses were not used again.
    if (births.length <= lostFrees[stack]) {
      return 0;
    }
    int count = births.length;
    while (count > 0
        && !isStranded(stack, births[count - 1], endNanos - births[count - 1], count)) {
      count--;
    }
    return count;
  }

  private boolean isStranded(int stack, long born, long age, int liveAsOld) {
    if (born >= latestFreedBirth[stack] && age <= OVERDUE * longestLife[stack]) {
      return false;
    }
    if (age > longestLife[stack]) {
      return true;
    }
    if (age < shortNanos) {
      return false;
    }
    if (frees[stack] >= ORDERLY_FREES
        && liveAsOld >= SKIPPED
        && latestFreedBirth[stack] - born > OVERDUE * furthestOvertaken[stack]) {
      return true;
    }
    long freedAsOld = 0;
    for (int bucket = bucket(age); bucket < BUCKETS; bucket++) {
      freedAsOld += livesByBucket[stack][bucket];
    }
    return liveAsOld >= SURVIVORS_PER_FREED * freedAsOld;
  }

  private int bucket(long life) {
    int bits = Long.SIZE - 1 - Long.numberOfLeadingZeros(life);
    int step = (int) (life >>> (bits - STEP_BITS)) & ((1 << STEP_BITS) - 1);
    return Math.min(
        BUCKETS - 1, ((bits - Long.numberOfTrailingZeros(shortNanos)) << STEP_BITS) + step);
  }
}
