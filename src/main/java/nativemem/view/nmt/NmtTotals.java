package nativemem.view.nmt;

import nativemem.compare.nmt.NmtComparison;
import nativemem.nmt.Figure;
import nativemem.nmt.Snapshot;
import nativemem.view.Size;
import org.jspecify.annotations.Nullable;

/**
 * The whole process.
 *
 * @param allocated always null, like {@code unfreed} and {@code peak}: only a profile knows them
 * @param derived whether malloc, blocks and mmap are sums of the categories, not NMT's own totals
 */
public record NmtTotals(
    @Nullable Size allocated,
    @Nullable Size unfreed,
    @Nullable Size peak,
    Quantity committed,
    Quantity reserved,
    Quantity malloc,
    Quantity blocks,
    Quantity mallocPeak,
    Quantity mmapCommitted,
    Quantity mmapReserved,
    Quantity threads,
    Quantity classes,
    Quantity resident,
    boolean derived) {
  static NmtTotals of(NmtComparison nmt) {
    return new NmtTotals(
        null,
        null,
        null,
        Quantity.of(nmt.total(Figure.COMMITTED)),
        Quantity.of(nmt.total(Figure.RESERVED)),
        Quantity.of(nmt.total(Figure.MALLOC)),
        Quantity.of(nmt.total(Figure.BLOCKS)),
        Quantity.of(nmt.total(Figure.MALLOC_PEAK)),
        Quantity.of(nmt.total(Figure.MMAP_COMMITTED)),
        Quantity.of(nmt.total(Figure.MMAP_RESERVED)),
        Quantity.of(nmt.total(Figure.THREADS)),
        Quantity.of(nmt.total(Figure.CLASSES)),
        Quantity.of(nmt.total(Figure.RESIDENT)),
        nmt.bothSides().stream().anyMatch(Snapshot::derived));
  }
}
