package nativemem.compare.nmt;

import java.util.Objects;
import nativemem.compare.Thresholds;
import org.jspecify.annotations.Nullable;

/**
 * One figure on both sides. A side is null where the figure is unknown, or there is no baseline.
 */
public record FigureChange(@Nullable FigureRange before, @Nullable FigureRange after) {
  /** Null if a side is unknown, or is below a scale so coarse that it may equal the other. */
  public @Nullable Long difference() {
    if (before == null || after == null) {
      return null;
    }
    boolean hidden =
        (before.value() > 0 && before.value() < after.below())
            || (after.value() > 0 && after.value() < before.below());
    return hidden ? null : after.value() - before.value();
  }

  /** What rankings go by: the difference or, for lack of one, nothing. */
  public long growth() {
    return Objects.requireNonNullElse(difference(), 0L);
  }

  public long size() {
    return after == null ? 0 : after.value();
  }

  /** 1 or -1 if it rose or fell by the thresholds however the figures were rounded; otherwise 0. */
  int direction(Thresholds thresholds) {
    return before == null || after == null
        ? 0
        : before.range().directionTo(after.range(), thresholds);
  }
}
