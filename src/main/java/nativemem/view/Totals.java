package nativemem.view;

import nativemem.profile.Cost;
import nativemem.profile.Usage;
import org.jspecify.annotations.Nullable;

/** The three measures. Unfreed and peak are null when unknown, never zero. */
public record Totals(Size allocated, @Nullable Size unfreed, @Nullable Size peak) {
  public static Totals of(Usage usage, boolean knowsFrees) {
    return new Totals(
        Size.of(usage.allocated()),
        knowsFrees ? Size.of(usage.unfreed()) : null,
        knowsFrees ? Size.of(usage.get(Cost.PEAK)) : null);
  }
}
