package nativemem.compare;

import nativemem.profile.Amount;
import nativemem.profile.Measure;

/** One measure of one thing on both sides. With several runs, the amounts are medians. */
public record Change(
    Measure measure,
    Amount before,
    Amount after,
    RunRange beforeRange,
    RunRange afterRange,
    Standing standing) {

  public long bytes() {
    return after.bytes() - before.bytes();
  }

  public int sign() {
    return Long.signum(bytes());
  }

  public boolean isReal() {
    return standing == Standing.REAL;
  }

  Amount higher() {
    return bytes() < 0 ? before : after;
  }

  Amount lower() {
    return bytes() < 0 ? after : before;
  }

  /** How many more samples the higher side has. */
  long moreSamples() {
    return higher().samples() - lower().samples();
  }

  Change with(Standing other) {
    return new Change(measure, before, after, beforeRange, afterRange, other);
  }
}
