package nativemem.view.explorer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nativemem.attribution.Analysis;
import nativemem.attribution.Charge;
import nativemem.attribution.Trace;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Amount;
import nativemem.profile.Measure;

/** The stacks of all sides, with their figures in the {@link Explorer}'s columns. */
final class Stacks {
  /** The weight of all the bytes of one column. Whole numbers add up the same in any order. */
  private static final double WHOLE = 1L << 40;

  final List<Measure> measures = new ArrayList<>(List.of(Measure.values()));
  final Trace[] traces;

  /** By column, then by stack. */
  final long[][] columns;

  /** How much each stack would be missed, in any view. */
  final long[] weights;

  Stacks(List<Analysis> sides) {
    int count = 0;
    for (Analysis side : sides) {
      count += side.charges().size();
      if (!side.profile().knows(Measure.UNFREED)) {
        measures.retainAll(List.of(Measure.ALLOCATED));
      }
    }
    traces = new Trace[count];
    columns = new long[2 * measures.size() * sides.size()][count];
    weights = new long[count];
    int stack = 0;
    for (int side = 0; side < sides.size(); side++) {
      for (Charge charge : sides.get(side).charges()) {
        put(stack++, charge, 2 * measures.size() * side, sides.size() > 1);
      }
    }
    for (int column = 0; column < columns.length; column += 2) {
      weigh(columns[column]);
    }
  }

  private void put(int stack, Charge charge, int firstColumn, boolean comparing) {
    traces[stack] = charge.trace();
    int column = firstColumn;
    for (Measure measure : measures) {
      // The verdict goes by the application's own peak, and the graph must agree with it.
      Amount amount =
          comparing && measure == Measure.PEAK && isApplication(stack)
              ? charge.usage().applicationPeak()
              : charge.usage().get(measure);
      columns[column++][stack] = amount.bytes();
      columns[column++][stack] = amount.blocks();
    }
  }

  /** The application has a whole of its own, so that a busy JVM cannot crowd it out. */
  private void weigh(long[] bytes) {
    double[] sums = new double[2];
    for (int stack = 0; stack < bytes.length; stack++) {
      sums[isApplication(stack) ? 1 : 0] += (double) bytes[stack];
    }
    for (int stack = 0; stack < bytes.length; stack++) {
      if (bytes[stack] > 0) {
        weights[stack] += 1 + (long) (WHOLE * bytes[stack] / sums[isApplication(stack) ? 1 : 0]);
      }
    }
  }

  private boolean isApplication(int stack) {
    return traces[stack].owner == Owner.APPLICATION;
  }

  /** The weight that must be exceeded, so that at most {@code limit} of these remain. */
  static long cutoff(long[] weights, int limit) {
    if (weights.length <= limit) {
      return -1;
    }
    long[] sorted = weights.clone();
    Arrays.sort(sorted);
    return sorted[sorted.length - limit - 1];
  }
}
