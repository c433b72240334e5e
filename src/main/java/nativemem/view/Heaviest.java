package nativemem.view;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntBinaryOperator;

/** Finds the heaviest rows without sorting them all. Those that weigh nothing are dropped. */
public final class Heaviest {
  /** The heaviest first. */
  public final List<Integer> head;

  private final IntArrayList all = new IntArrayList();

  /** {@code ties} keeps the order from depending on how rows happen to be numbered. */
  public Heaviest(long[] weights, int count, IntBinaryOperator ties) {
    Comparator<Integer> order =
        (a, b) ->
            weights[a] != weights[b] ? Long.compare(weights[b], weights[a]) : ties.applyAsInt(a, b);
    PriorityQueue<Integer> best = new PriorityQueue<>(order.reversed());
    long least = 1;
    for (int row = 0; row < weights.length; row++) {
      if (weights[row] > 0) {
        all.add(row);
      }
      if (count > 0
          && weights[row] >= least
          && (best.size() < count || order.compare(row, best.element()) < 0)) {
        best.add(row);
        if (best.size() > count) {
          best.remove();
          least = weights[best.element()];
        }
      }
    }
    this.head = new ArrayList<>(best);
    head.sort(order);
  }

  /** How many rows weigh anything. */
  int size() {
    return all.size();
  }

  /** The rows that remain after so many of the head. */
  public int[] after(int listed) {
    BitSet skipped = new BitSet();
    for (int row : head.subList(0, listed)) {
      skipped.set(row);
    }
    IntArrayList rest = new IntArrayList(all.size());
    for (int row : all.toArray()) {
      if (!skipped.get(row)) {
        rest.add(row);
      }
    }
    return rest.toArray();
  }
}
