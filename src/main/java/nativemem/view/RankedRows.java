package nativemem.view;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import nativemem.profile.Amount;
import nativemem.profile.Amounts;
import org.jspecify.annotations.Nullable;

/**
 * The heaviest rows of a column or, beside a baseline's, those that changed most. Only the head is
 * kept, so that a shorter view needs no second pass over the data.
 */
final class RankedRows {
  /** Breaks ties, so that the order does not depend on how rows happen to be numbered. */
  interface Names {
    int compare(int row, int other);
  }

  final List<Integer> head;
  private final int[] all;
  private final Amounts after;
  private final @Nullable Amounts before;

  /** Ranks these rows, or with null all. Those that weigh nothing are dropped. */
  RankedRows(
      Amounts after, @Nullable Amounts before, int @Nullable [] rows, int count, Names names) {
    this.after = after;
    this.before = before;
    Comparator<Integer> order =
        (a, b) -> weight(a) != weight(b) ? Long.compare(weight(b), weight(a)) : names.compare(a, b);
    PriorityQueue<Integer> best = new PriorityQueue<>(order.reversed());
    IntArrayList weighty = new IntArrayList();
    long least = 1;
    for (int at = 0; at < (rows == null ? after.rows() : rows.length); at++) {
      int row = rows == null ? at : rows[at];
      long weight = weight(row);
      if (weight > 0) {
        weighty.add(row);
      }
      if (weight >= least && (best.size() < count || order.compare(row, best.element()) < 0)) {
        best.add(row);
        if (best.size() > count) {
          best.remove();
          least = weight(best.element());
        }
      }
    }
    this.all = weighty.toArray();
    this.head = new ArrayList<>(best);
    head.sort(order);
  }

  private long weight(int row) {
    return Math.abs(after.bytes(row) - (before == null ? 0 : before.bytes(row)));
  }

  boolean isEmpty() {
    return all.length == 0;
  }

  long bytes(int row) {
    return after.bytes(row);
  }

  /** With {@code additive}, rows do not overlap, and those left out are summed. */
  Ranking<Row> view(int limit, IntFunction<List<Step>> path, boolean additive, long whole) {
    List<Row> rows = new ArrayList<>();
    BitSet listed = new BitSet();
    for (int row : head.subList(0, Math.min(limit, head.size()))) {
      rows.add(row(path.apply(row), new int[] {row}, whole));
      listed.set(row);
    }
    int omitted = all.length - rows.size();
    if (!additive || omitted == 0) {
      return new Ranking<>(rows, omitted, null);
    }
    IntArrayList rest = new IntArrayList(omitted);
    for (int row : all) {
      if (!listed.get(row)) {
        rest.add(row);
      }
    }
    return new Ranking<>(rows, omitted, row(List.of(), rest.toArray(), whole));
  }

  private Row row(List<Step> path, int[] rows, long whole) {
    Amount amount = after.sum(rows);
    return new Row(
        path,
        Size.of(amount),
        before == null ? null : before.sum(rows).bytes(),
        whole == 0 ? 0 : (double) amount.bytes() / whole);
  }
}
