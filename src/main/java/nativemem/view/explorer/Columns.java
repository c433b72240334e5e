package nativemem.view.explorer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nativemem.attribution.Analysis;
import nativemem.attribution.CallTree;
import nativemem.attribution.NamedStacks;
import nativemem.attribution.rules.Owner;
import nativemem.compare.Comparison;
import nativemem.profile.Amount;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.Measure;
import org.jspecify.annotations.Nullable;

/** The {@link Explorer}'s columns: one side, in one measure. */
final class Columns {
  /** The weight of all the bytes of one term. Whole numbers add up the same in any order. */
  private static final double WHOLE = 1L << 40;

  /** One cost of a part of one side. A column is the sum of its terms; most have only one. */
  record Term(int column, Analysis part, Cost cost) {}

  /** The names that the page knows them by. */
  final List<String> measures = new ArrayList<>();

  final List<Term> terms = new ArrayList<>();
  final CallTree calls;

  /** Bytes and blocks and, if any side is sampled, the square of the margin. */
  final int fields;

  /** Estimated blocks are counted in parts of one, or their rounding would add up. */
  final int blockParts;

  /** By node of the call tree: how much it and all below it would be missed, in any view. */
  final long[] weights;

  private int count;

  Columns(List<Analysis> sides, @Nullable Comparison comparison) {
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
      add(measure.id(), sides, measure.cost);
    }
    if (frees && comparison != null) {
      // A verdict goes by the application's own peak, which is another moment than the process's.
      add("application-peak", sides, Cost.APPLICATION_PEAK);
      measures.add("stranded");
      for (Analysis side : sides) {
        for (Cost cost : List.of(Cost.STRANDED, Cost.UNFREED, Cost.COLLECTED)) {
          terms.add(new Term(count, comparison.leftBehindAs(cost, side), cost));
        }
        count++;
      }
    }
    for (Term term : terms) {
      // The application has a whole of its own, so that a busy JVM cannot crowd it out.
      NamedStacks named = term.part.named();
      weigh(term.part.ownedBy(Owner.APPLICATION), term.cost);
      weigh(term.part.where(stack -> named.owner(stack) != Owner.APPLICATION), term.cost);
    }
    calls.nodes.sumUp(weights);
  }

  private void add(String measure, List<Analysis> sides, Cost cost) {
    measures.add(measure);
    for (Analysis side : sides) {
      terms.add(new Term(count++, side, cost));
    }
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

  /** Room for every field of every column. */
  long[][] table(int rows) {
    return new long[fields * count][rows];
  }

  /** Adds these rows of a term's amounts to its column of a {@link #table}. */
  void put(Term term, Amounts amounts, int[] rows, long[][] into) {
    int first = fields * term.column;
    for (int at = 0; at < rows.length; at++) {
      if (amounts.samples(rows[at]) > 0) {
        Amount amount = amounts.get(rows[at]);
        into[first][at] += amount.bytes();
        into[first + 1][at] += blockParts == 1 ? amount.blocks() : amounts.blockFractions(rows[at]);
        if (amount.isEstimate()) {
          Long margin = amount.margin();
          into[first + 2][at] += margin == null ? 1 : (long) Math.pow((double) margin, 2);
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
