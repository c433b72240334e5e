package nativemem.compare;

import nativemem.profile.Amount;
import nativemem.profile.Measure;

/**
 * One measure of one thing on both sides. With several runs, sizes are medians.
 *
 * @param beforeSpread the distance between the baseline's lowest and highest run
 */
public record Change(
    Measure measure,
    Amount before,
    Amount after,
    long beforeSpread,
    long afterSpread,
    Standing standing) {
  /** Whether a change is believed and, if not, why. */
  public enum Standing {
    REAL("real"),
    BELOW_THRESHOLDS("below the thresholds"),
    SAMPLING("within sampling error"),
    RUN_NOISE("within the spread of the runs"),
    IN_FLIGHT("comes and goes"),
    THREAD_TIMING("within thread timing"),
    TOTAL_UNCHANGED("the total is unchanged");

    public final String label;

    Standing(String label) {
      this.label = label;
    }
  }

  public long bytes() {
    return after.bytes() - before.bytes();
  }

  public boolean isReal() {
    return standing == Standing.REAL;
  }

  Change with(Standing other) {
    return new Change(measure, before, after, beforeSpread, afterSpread, other);
  }
}
