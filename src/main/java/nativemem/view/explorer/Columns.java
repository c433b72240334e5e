package nativemem.view.explorer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Analysis;
import nativemem.attribution.CallTree;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Amount;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.Measure;

/** The {@link Explorer}'s columns: a part of one side, in one cost. */
final class Columns {
  /** The weight of all the bytes of one column. Whole numbers add up the same in any order. */
  private static final double WHOLE = 1L << 40;

  /** Becomes {@link #fields} columns of the page. */
  record Column(Analysis side, Cost cost) {}

  /** By the name that the page knows each by. */
  final Map<String, Cost> measures = new LinkedHashMap<>();

  /** Bytes and blocks and, if any side is sampled, the square of the margin. */
  final int fields;

  /** Estimated blocks are counted in parts of one, or their rounding would add up. */
  final int blockParts;

  final List<Column> list = new ArrayList<>();
  final CallTree calls;

  /** By node of the call tree: how much it and all below it would be missed, in any view. */
  final long[] weights;

  Columns(List<Analysis> sides) {
    this.calls = sides.get(0).calls();
    this.weights = new long[calls.nodes.size()];
    boolean frees = true;
    boolean sampled = false;
    for (Analysis side : sides) {
      frees &= side.profile().knows(Measure.UNFREED);
      sampled |= side.profile().info().interval() != 0;
    }
    this.fields = sampled ? 3 : 2;
    this.blockParts = sampled ? Amounts.BLOCK_FRACTIONS : 1;
    for (Measure measure : frees ? List.of(Measure.values()) : List.of(Measure.ALLOCATED)) {
      measures.put(measure.id(), measure.cost);
    }
    if (frees && sides.size() > 1) {
      // A verdict goes by the application's own peak, which is another moment than the process's.
      measures.put("application-peak", Cost.APPLICATION_PEAK);
    }
    for (Analysis side : sides) {
      // The application has a whole of its own, so that a busy JVM cannot crowd it out.
      Analysis application = side.ownedBy(Owner.APPLICATION);
      Analysis others = side.where(stack -> side.named().owner(stack) != Owner.APPLICATION);
      for (Cost cost : measures.values()) {
        list.add(new Column(side, cost));
        weigh(application, cost);
        weigh(others, cost);
      }
    }
    calls.nodes.sumUp(weights);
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

  /** Room for every column of the page. */
  long[][] table(int rows) {
    return new long[fields * list.size()][rows];
  }

  /** Writes these rows of a column's amounts into its fields of a {@link #table}. */
  void put(Amounts amounts, int[] rows, long[][] into, int column) {
    for (int at = 0; at < rows.length; at++) {
      if (amounts.samples(rows[at]) > 0) {
        Amount amount = amounts.get(rows[at]);
        into[fields * column][at] = amount.bytes();
        into[fields * column + 1][at] =
            blockParts == 1 ? amount.blocks() : amounts.blockFractions(rows[at]);
        if (amount.isEstimate()) {
          Long margin = amount.margin();
          into[fields * column + 2][at] = margin == null ? 1 : (long) Math.pow((double) margin, 2);
        }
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
