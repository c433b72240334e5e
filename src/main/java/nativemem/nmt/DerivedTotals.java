package nativemem.nmt;

import java.util.Collection;
import java.util.List;

/** Fills in the totals that a report leaves to its categories. */
final class DerivedTotals {
  private DerivedTotals() {}

  /** Older JDKs print no malloc or mmap total. They sum their categories as this does. */
  static void deriveMallocAndMmap(Figures total, Collection<Figures> categories, Scale scale) {
    total.set(
        Figure.MALLOC, sum(categories, Figure.MALLOC, Figure.ARENA, Figure.TRACKING_OVERHEAD));
    // A coarser scale leaves out the small malloc lines, which hold most of the blocks.
    if (scale.compareTo(Scale.KB) <= 0) {
      total.set(Figure.BLOCKS, sum(categories, Figure.BLOCKS));
    }
    total.set(Figure.MMAP_RESERVED, sum(categories, Figure.MMAP_RESERVED, Figure.STACK_RESERVED));
    total.set(
        Figure.MMAP_COMMITTED, sum(categories, Figure.MMAP_COMMITTED, Figure.STACK_COMMITTED));
  }

  static void copyCounts(Figures total, Collection<Figures> categories) {
    for (Figures category : categories) {
      for (Figure count : List.of(Figure.THREADS, Figure.CLASSES, Figure.INSTANCE_CLASSES)) {
        if (category.has(count)) {
          total.set(count, category.sum(count));
        }
      }
    }
  }

  private static long sum(Collection<Figures> categories, Figure... parts) {
    return categories.stream().mapToLong(category -> category.sum(parts)).sum();
  }
}
