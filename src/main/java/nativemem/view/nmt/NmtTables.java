package nativemem.view.nmt;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import nativemem.compare.nmt.ComparedRuns;
import nativemem.compare.nmt.FigureRange;
import nativemem.nmt.Figure;
import nativemem.nmt.Figures;
import nativemem.nmt.Snapshot;
import org.jspecify.annotations.Nullable;

/** NMT figures as rows of cells, the header first. An unknown figure is an empty cell. */
public final class NmtTables {
  /** The columns of nmt-parser.py, which scripts address by position. */
  private static final List<String> CLASSIC_COLUMNS =
      List.of(
          "Java Heap",
          "Class",
          "Thread",
          "Code",
          "GC",
          "Compiler",
          "Internal",
          "Symbol",
          "Native Memory Tracking",
          "Arena Chunk",
          "Unknown");

  private NmtTables() {}

  /**
   * The table of nmt-parser.py, with further categories before the total.
   *
   * @param names the first cell of each snapshot's row
   * @param kilobytes writes a number of KB
   */
  public static List<List<Object>> classic(
      List<Snapshot> snapshots, List<String> names, Figure figure, LongFunction<String> kilobytes) {
    Set<String> columns = new LinkedHashSet<>(CLASSIC_COLUMNS);
    for (Snapshot snapshot : snapshots) {
      columns.addAll(snapshot.categories().keySet());
    }
    List<Object> header = new ArrayList<>(List.of("File Name"));
    header.addAll(columns);
    header.add("Total");
    List<List<Object>> rows = new ArrayList<>(List.of(header));
    for (int at = 0; at < snapshots.size(); at++) {
      List<Object> row = new ArrayList<>(List.of(names.get(at)));
      for (String column : columns) {
        FigureRange range = ComparedRuns.category(snapshots.get(at), column, figure);
        row.add(range == null ? "" : kilobytes.apply(inKilobytes(range.value())));
      }
      Long total = snapshots.get(at).total().get(figure);
      row.add(total == null ? "" : kilobytes.apply(inKilobytes(total)));
      rows.add(row);
    }
    return rows;
  }

  private static long inKilobytes(long bytes) {
    return (bytes + 512) / 1024;
  }

  /** A row for each category of each snapshot, and for its total. */
  static List<List<Object>> everyFigure(List<Snapshot> snapshots) {
    List<Object> header = new ArrayList<>(List.of("report", "time", "category"));
    for (Figure figure : Figure.ALL) {
      header.add(figure.id);
    }
    List<List<Object>> rows = new ArrayList<>(List.of(header));
    for (Snapshot snapshot : snapshots) {
      List<Object> start = List.of(snapshot.name(), cell(FullReadings.time(snapshot)));
      snapshot.categories().forEach((name, figures) -> rows.add(figuresRow(start, name, figures)));
      rows.add(figuresRow(start, "Total", snapshot.total()));
    }
    return rows;
  }

  private static List<Object> figuresRow(List<Object> start, String category, Figures figures) {
    List<Object> row = new ArrayList<>(start);
    row.add(category);
    for (Figure figure : Figure.ALL) {
      row.add(cell(figures.get(figure)));
    }
    return row;
  }

  static List<List<Object>> changes(List<NmtReport.CategoryRow> categories, NmtTotals totals) {
    List<Object> header = new ArrayList<>(List.of("category"));
    for (Figure figure : List.of(Figure.COMMITTED, Figure.RESERVED, Figure.MALLOC, Figure.BLOCKS)) {
      header.addAll(List.of(figure.id + "Before", figure.id + "After", figure.id + "Change"));
    }
    List<List<Object>> rows = new ArrayList<>(List.of(header));
    for (NmtReport.CategoryRow row : categories) {
      rows.add(changeRow(row.name(), row.committed(), row.reserved(), row.malloc(), row.blocks()));
    }
    rows.add(
        changeRow(
            "Total", totals.committed(), totals.reserved(), totals.malloc(), totals.blocks()));
    return rows;
  }

  private static List<Object> changeRow(String name, Quantity... quantities) {
    List<Object> row = new ArrayList<>(List.of(name));
    for (Quantity quantity : quantities) {
      row.addAll(List.of(cell(quantity.before()), cell(quantity.value()), cell(quantity.change())));
    }
    return row;
  }

  private static Object cell(@Nullable Object value) {
    return value == null ? "" : value;
  }
}
