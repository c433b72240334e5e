package nativemem.view;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import nativemem.profile.Amount;
import nativemem.profile.Amounts;
import org.jspecify.annotations.Nullable;

/**
 * The heaviest rows of a column or, beside a baseline's, those that changed most. Only the head is
 * kept, so that a shorter view needs no second pass over the data.
 */
final class RankedRows {
  final List<Integer> head;
  private final Heaviest heaviest;
  private final Amounts after;
  private final @Nullable Amounts before;

  /** Ranks these rows, or with null all. Those that weigh nothing are dropped. */
  RankedRows(
      Amounts after,
      @Nullable Amounts before,
      int @Nullable [] rows,
      int count,
      IntBinaryOperator ties) {
    this.after = after;
    this.before = before;
    long[] weights = new long[after.rows()];
    for (int at = 0; at < (rows == null ? weights.length : rows.length); at++) {
      int row = rows == null ? at : rows[at];
      weights[row] = Math.abs(after.bytes(row) - (before == null ? 0 : before.bytes(row)));
    }
    this.heaviest = new Heaviest(weights, count, ties);
    this.head = heaviest.head;
  }

  boolean isEmpty() {
    return heaviest.size() == 0;
  }

  long bytes(int row) {
    return after.bytes(row);
  }

  /** With {@code additive}, rows do not overlap, and those left out are summed. */
  Ranking<Row> view(int limit, IntFunction<List<Step>> path, boolean additive, long whole) {
    List<Row> rows = new ArrayList<>();
    for (int row : head.subList(0, Math.min(limit, head.size()))) {
      rows.add(row(path.apply(row), new int[] {row}, whole));
    }
    int omitted = heaviest.size() - rows.size();
    return new Ranking<>(
        rows,
        omitted,
        additive && omitted > 0 ? row(List.of(), heaviest.after(rows.size()), whole) : null);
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
