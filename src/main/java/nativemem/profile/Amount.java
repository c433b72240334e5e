package nativemem.profile;

import org.jspecify.annotations.Nullable;

/**
 * A quantity of memory.
 *
 * @param bytes exact, or scaled up where the recording is sampled
 * @param samples the recorded events behind the figure
 * @param blocks the calls or blocks that the samples stand for
 * @param variance of {@code bytes}; zero unless sampled, and NaN if the sampling kept step with a
 *     loop
 */
public record Amount(long bytes, long samples, long blocks, double variance) {
  public static final Amount ZERO = new Amount(0, 0, 0, 0);

  /** Half the width of the 95% interval around {@code bytes}; null if no interval holds. */
  public @Nullable Long margin() {
    return Double.isNaN(variance) ? null : Math.round(1.96 * Math.sqrt(variance));
  }

  public boolean isEstimate() {
    return variance != 0;
  }

  public Amount plus(Amount other) {
    return other.samples == 0
        ? this
        : new Amount(
            bytes + other.bytes,
            samples + other.samples,
            blocks + other.blocks,
            variance + other.variance);
  }
}
