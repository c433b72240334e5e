package nativemem.view;

import nativemem.profile.Amount;
import org.jspecify.annotations.Nullable;

/**
 * A quantity of memory.
 *
 * @param samples the recorded events behind it
 * @param blocks the calls or blocks that they stand for, which is more when sampled
 * @param margin half the 95% interval around {@code bytes}; zero when exact, and null if the
 *     sampling kept step with a loop
 */
public record Size(
    long bytes, long samples, long blocks, @Nullable Long margin, boolean estimated) {
  public static Size of(Amount amount) {
    return new Size(
        amount.bytes(), amount.samples(), amount.blocks(), amount.margin(), amount.isEstimate());
  }
}
