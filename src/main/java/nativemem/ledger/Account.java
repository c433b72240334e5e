package nativemem.ledger;

import com.carrotsearch.hppc.LongArrayList;
import java.util.Arrays;
import nativemem.profile.Amount;
import nativemem.profile.History;
import nativemem.profile.Usage;
import org.jspecify.annotations.Nullable;

/**
 * The running sums of one stack, thread or size class.
 *
 * <p>Its share of a peak is settled lazily: when the account is next touched and finds that a newer
 * peak has passed, what it holds is what it held then. So a new peak costs nothing per account.
 */
final class Account {
  // Columns, as offsets into one array: an event then touches one object.
  static final int ALLOCATED = 0;
  static final int UNFREED = 4;
  static final int LIVE = 8;
  static final int SHORT_LIVED = 12;
  private static final int PEAK = 16;
  private static final int APPLICATION_PEAK = 20;

  private static final int BYTES = 0;
  private static final int SAMPLES = 1;

  /** Bytes added by scaling samples up. Times the interval, this is the variance. */
  private static final int SCALED_BYTES = 2;

  /** Blocks added by scaling, in fixed point so that sums do not depend on their order. */
  private static final int SCALED_BLOCKS = 3;

  private static final int CELLS = 4;
  private static final int BLOCK_FRACTIONS = 1024;

  final boolean counted;
  final boolean application;

  /** Whether its live bytes have changed since the timeline's last point. */
  boolean awaitsPoint;

  private final long[] cells = new long[APPLICATION_PEAK + CELLS];
  private long peakSeen;
  private long applicationPeakSeen;
  private long liveAtLastPoint;
  private @Nullable LongArrayList history;

  Account(boolean counted, boolean application) {
    this.counted = counted;
    this.application = application;
  }

  /** Adds a block to a column, or with a sign of -1 takes it out. */
  void add(int column, int sign, long size, long interval) {
    long[] sums = cells;
    sums[column + BYTES] += sign * weight(size, interval);
    sums[column + SAMPLES] += sign;
    if (size < interval) {
      sums[column + SCALED_BYTES] += sign * (interval - size);
      sums[column + SCALED_BLOCKS] += sign * ((interval - size) * BLOCK_FRACTIONS / size);
    }
  }

  /**
   * The bytes that a sample stands for. The profiler samples by a byte counter that keeps its
   * remainder, so a small block is picked with probability size / interval and a large one always.
   */
  static long weight(long size, long interval) {
    return Math.max(size, interval);
  }

  /** Must come before every change to {@link #LIVE}. The arguments count the peaks so far. */
  void settlePeaks(long peaks, long applicationPeaks) {
    if (peakSeen != peaks) {
      peakSeen = peaks;
      System.arraycopy(cells, LIVE, cells, PEAK, CELLS);
    }
    if (application && applicationPeakSeen != applicationPeaks) {
      applicationPeakSeen = applicationPeaks;
      System.arraycopy(cells, LIVE, cells, APPLICATION_PEAK, CELLS);
    }
  }

  void markPoint(int point) {
    awaitsPoint = false;
    long live = cells[LIVE + BYTES];
    if (live != liveAtLastPoint) {
      if (history == null) {
        history = new LongArrayList();
      }
      history.add(point, live - liveAtLastPoint);
      liveAtLastPoint = live;
    }
  }

  /** Starts the next run with nothing live. */
  void endRun() {
    Arrays.fill(cells, LIVE, LIVE + CELLS, 0);
    liveAtLastPoint = 0;
  }

  boolean isUsed() {
    return cells[ALLOCATED + SAMPLES] > 0;
  }

  Usage usage(long interval) {
    return new Usage(
        amount(ALLOCATED, interval),
        amount(UNFREED, interval),
        amount(PEAK, interval),
        amount(APPLICATION_PEAK, interval),
        amount(SHORT_LIVED, interval));
  }

  History history() {
    return history == null ? History.EMPTY : new History(history.toArray());
  }

  private Amount amount(int column, long interval) {
    long samples = cells[column + SAMPLES];
    if (samples == 0) {
      return Amount.ZERO;
    }
    long blocks = samples + (cells[column + SCALED_BLOCKS] + BLOCK_FRACTIONS / 2) / BLOCK_FRACTIONS;
    return new Amount(
        cells[column + BYTES], samples, blocks, (double) interval * cells[column + SCALED_BYTES]);
  }
}
