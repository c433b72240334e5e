package nativemem.profile;

import java.util.Map;

/** Every {@link Cost} of one set of allocations, by ordinal. */
public record Usage(Amount[] amounts) {
  public static final Usage ZERO = of(Map.of(), new int[0]);

  /** The sum of these rows. A cost that has no column is zero. */
  public static Usage of(Map<Cost, Amounts> columns, int[] rows) {
    Amount[] amounts = new Amount[Cost.ALL.size()];
    for (int at = 0; at < amounts.length; at++) {
      Amounts column = columns.get(Cost.ALL.get(at));
      amounts[at] = column == null ? Amount.ZERO : column.sum(rows);
    }
    return new Usage(amounts);
  }

  public Amount get(Cost cost) {
    return amounts[cost.ordinal()];
  }

  public Amount allocated() {
    return get(Cost.ALLOCATED);
  }

  public Amount unfreed() {
    return get(Cost.UNFREED);
  }

  /** Never below zero, which the rounding of two estimates could make it. */
  public long freedBlocks() {
    return Math.max(0, allocated().blocks() - unfreed().blocks());
  }

  public Usage plus(Usage other) {
    if (allocated().samples() == 0) {
      return other;
    }
    Amount[] sums = new Amount[amounts.length];
    for (int at = 0; at < sums.length; at++) {
      sums[at] = amounts[at].plus(other.amounts[at]);
    }
    return new Usage(sums);
  }

  /** Whether the garbage collector, and not the code, freed most of what was freed. */
  public boolean isLeftToCollector() {
    return 2 * get(Cost.COLLECTED).samples() > allocated().samples() - unfreed().samples();
  }

  /** Whether most frees bypass the profiler, so that what looks unfreed may well be gone. */
  public boolean hasHiddenFrees() {
    return 2 * get(Cost.FREED_UNSEEN).samples() > allocated().samples() - unfreed().samples();
  }
}
