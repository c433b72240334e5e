package nativemem.view.explorer;

import com.carrotsearch.hppc.IntArrayList;
import nativemem.attribution.Hotspots;
import nativemem.attribution.rules.Owner;

/** Every column by function and owner, from the complete stacks. */
final class FunctionTable {
  private static final int MAX_FUNCTIONS = 50_000;

  private FunctionTable() {}

  static Explorer.FunctionRows of(Columns columns, Symbols symbols) {
    int functions = columns.calls.functions.count();
    long[] byRow = new long[Owner.ALL.size() * functions];
    long[] byFunction = new long[functions];
    int[] totalRows = columns.calls.totalRows();
    for (int node = 0; node < totalRows.length; node++) {
      if (totalRows[node] >= 0) {
        byRow[totalRows[node]] += columns.weights[node];
        byFunction[columns.calls.nodes.label(node)] += columns.weights[node];
      }
    }
    // A function keeps the rows of all its owners or of none, so that its sum is never partial.
    long cutoff = Columns.cutoff(byFunction, MAX_FUNCTIONS);
    IntArrayList kept = new IntArrayList();
    for (int row = 0; row < byRow.length; row++) {
      if (byRow[row] > 0 && byFunction[row % functions] > cutoff) {
        kept.add(row);
      }
    }
    int[] rows = kept.toArray();

    Explorer.FunctionRows table =
        new Explorer.FunctionRows(
            new int[rows.length],
            new int[rows.length],
            columns.table(rows.length),
            columns.table(rows.length));
    for (int at = 0; at < rows.length; at++) {
      table.symbols()[at] = symbols.of(rows[at] % functions);
      table.owners()[at] = rows[at] / functions;
    }
    for (Columns.Term term : columns.terms) {
      Hotspots hotspots = new Hotspots(term.part(), term.cost());
      columns.put(term, hotspots.self, rows, table.self());
      columns.put(term, hotspots.total, rows, table.total());
    }
    return table;
  }
}
