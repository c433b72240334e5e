package nativemem.view.nmt;

import nativemem.compare.nmt.FigureChange;
import nativemem.compare.nmt.FigureRange;
import org.jspecify.annotations.Nullable;

/**
 * Bytes or a count, and what it was before. Whatever is unknown is null.
 *
 * @param below if NMT left the value out or rounded it to zero, the scale in bytes; otherwise zero
 * @param share the change over {@code before}; null if that is zero
 * @param bound whether the change is only a bound, as one side is below a scale that matters
 */
public record Quantity(
    @Nullable Long value,
    long below,
    @Nullable Long before,
    long beforeBelow,
    @Nullable Long change,
    @Nullable Double share,
    boolean bound) {
  /** What the scale hides matters from this share of the change. */
  private static final double HIDDEN_SHARE = 0.05;

  static Quantity of(FigureChange figure) {
    FigureRange before = figure.before();
    FigureRange after = figure.after();
    Long change = figure.difference();
    return new Quantity(
        after == null ? null : after.value(),
        after == null ? 0 : after.below(),
        before == null ? null : before.value(),
        before == null ? 0 : before.below(),
        change,
        change == null || before == null || before.value() == 0
            ? null
            : (double) change / before.value(),
        change != null
            && before != null
            && after != null
            && before.below() + after.below() > Math.abs(change) * HIDDEN_SHARE);
  }
}
