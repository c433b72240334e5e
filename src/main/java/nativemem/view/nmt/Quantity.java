package nativemem.view.nmt;

import nativemem.compare.nmt.FigureChange;
import nativemem.compare.nmt.Level;
import org.jspecify.annotations.Nullable;

/**
 * Bytes or a count, and what it was before. Whatever is unknown is null.
 *
 * @param below if NMT left the value out or rounded it to zero, the scale in bytes; otherwise zero
 * @param share the change over {@code before}; null if that is zero
 */
public record Quantity(
    @Nullable Long value,
    long below,
    @Nullable Long before,
    long beforeBelow,
    @Nullable Long change,
    @Nullable Double share) {
  static Quantity of(FigureChange figure) {
    Level before = figure.before();
    Level after = figure.after();
    Long change = figure.difference();
    return new Quantity(
        after == null ? null : after.value(),
        after == null ? 0 : after.below(),
        before == null ? null : before.value(),
        before == null ? 0 : before.below(),
        change,
        change == null || before == null || before.value() == 0
            ? null
            : (double) change / before.value());
  }
}
