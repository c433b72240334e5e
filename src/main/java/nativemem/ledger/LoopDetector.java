package nativemem.ledger;

import com.carrotsearch.hppc.BitMixer;

/**
 * Tells whether samples come from a short regular loop, where the profiler's byte counter can pick
 * the same allocation time after time. In such a loop, a thread's last two samples foretell its
 * next.
 */
final class LoopDetector {
  /** With fewer, the share below means little, and the margins are wide in any case. */
  private static final int MIN_SAMPLES = 100;

  private static final int TABLE_BITS = 12;

  private final int[] successors = new int[1 << TABLE_BITS];
  private long samples;
  private long foretold;

  /**
   * Loops add up sizes that are powers of two or round numbers, so only such intervals keep step.
   */
  static boolean canKeepStep(long interval) {
    long fromPages = Math.abs(interval - Math.round(interval / 4096.0) * 4096);
    return interval > 0
        && (fromPages * 1000 <= interval || interval % 1000 == 0 || Long.bitCount(interval) == 1);
  }

  /**
   * Takes a sample of a block below the interval. Every free is recorded, which counts the turns.
   */
  void sample(Accounts.ThreadBook thread, int stack) {
    int token = BitMixer.mix32(stack * 1021 + thread.freesSinceSample + 1);
    int context =
        BitMixer.mix32(Long.hashCode(thread.lastSamples * 31)) >>> (Integer.SIZE - TABLE_BITS);
    samples++;
    foretold += successors[context] == token ? 1 : 0;
    successors[context] = token;
    thread.lastSamples = thread.lastSamples << Integer.SIZE | Integer.toUnsignedLong(token);
    thread.freesSinceSample = 0;
  }

  boolean sawLoop() {
    return samples >= MIN_SAMPLES && 2 * foretold >= samples;
  }
}
