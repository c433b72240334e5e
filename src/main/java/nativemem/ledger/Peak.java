package nativemem.ledger;

import java.util.Arrays;
import nativemem.profile.Amounts;

/**
 * The highest that a total has been, and each stack's share of it.
 *
 * <p>Shares are settled lazily: when a stack is next touched and finds that a newer peak has
 * passed, what it holds is what it held then. So a new peak costs nothing per stack.
 */
final class Peak {
  final Amounts shares;
  long total;

  private long highest;
  private long peaks;
  private long[] peaksSeen = {};

  Peak(long interval) {
    this.shares = new Amounts(0, interval);
  }

  void resize(int stacks) {
    shares.resize(stacks);
    peaksSeen = Arrays.copyOf(peaksSeen, stacks);
  }

  /** Must come before the stack's row of {@code live} changes. Says whether this is a new peak. */
  boolean change(int stack, long bytes, Amounts live) {
    if (peaksSeen[stack] != peaks) {
      peaksSeen[stack] = peaks;
      shares.copy(stack, live);
    }
    total += bytes;
    if (total <= highest) {
      return false;
    }
    highest = total;
    peaks++;
    return true;
  }
}
