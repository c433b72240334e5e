package nativemem.view.explorer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Analysis;
import nativemem.attribution.CallTree;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Amount;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.Measure;
import nativemem.profile.Profile;

/** The {@link Explorer}'s columns: a part of one side, in one cost. */
final class Columns {
  /** The weight of all the bytes of one column. Whole numbers add up the same in any order. */
  private static final double WHOLE = 1L << 40;

  /** Becomes two columns of the page, bytes and blocks. */
  record Column(Analysis side, Cost cost) {}

  final List<Measure> measures = new ArrayList<>(List.of(Measure.values()));
  final List<Column> list = new ArrayList<>();
  final CallTree calls;

  /** By node of the call tree: how much it and all below it would be missed, in any view. */
  final long[] weights;

  Columns(List<Analysis> sides) {
    this.calls = sides.get(0).calls();
    this.weights = new long[calls.nodes.size()];
    for (Analysis side : sides) {
      if (!side.profile().knows(Measure.UNFREED)) {
        measures.retainAll(List.of(Measure.ALLOCATED));
      }
    }
    for (Analysis side : sides) {
      for (Measure measure : measures) {
        Analysis counted =
            sides.size() > 1 && measure == Measure.PEAK ? withApplicationsPeak(side) : side;
        list.add(new Column(counted, measure.cost));
        // The application has a whole of its own, so that a busy JVM cannot crowd it out.
        weigh(counted.ownedBy(Owner.APPLICATION), measure.cost);
        weigh(counted.where(stack -> side.named().owner(stack) != Owner.APPLICATION), measure.cost);
      }
    }
    calls.nodes.sumUp(weights);
  }

  /** The verdict goes by the application's own peak, and the graph must agree with it. */
  private static Analysis withApplicationsPeak(Analysis side) {
    Profile profile = side.profile();
    Amounts peak = profile.column(Cost.PEAK).map(long[]::clone);
    for (int stack : side.ownedBy(Owner.APPLICATION).stacks()) {
      peak.copy(stack, profile.column(Cost.APPLICATION_PEAK));
    }
    Map<Cost, Amounts> costs = new EnumMap<>(profile.costs());
    costs.put(Cost.PEAK, peak);
    return new Analysis(profile.with(costs), side.named(), side.stacks(), side.settings());
  }

  private void weigh(Analysis part, Cost cost) {
    Amounts column = part.profile().column(cost);
    long whole = column.sum(part.stacks()).bytes();
    for (int stack : part.stacks()) {
      if (column.bytes(stack) > 0) {
        weights[part.named().callNode(stack)] += 1 + (long) (WHOLE * column.bytes(stack) / whole);
      }
    }
  }

  /** Writes these rows of a column's amounts into its two columns of the page. */
  static void put(Amounts amounts, int[] rows, long[][] into, int column) {
    into[2 * column] = new long[rows.length];
    into[2 * column + 1] = new long[rows.length];
    for (int at = 0; at < rows.length; at++) {
      if (amounts.samples(rows[at]) > 0) {
        Amount amount = amounts.get(rows[at]);
        into[2 * column][at] = amount.bytes();
        into[2 * column + 1][at] = amount.blocks();
      }
    }
  }

  /** The weight that must be exceeded, so that at most {@code limit} of these remain. */
  static long cutoff(long[] weights, int limit) {
    if (weights.length <= limit) {
      return 0;
    }
    long[] sorted = weights.clone();
    Arrays.sort(sorted);
    return sorted[sorted.length - limit - 1];
  }
}
