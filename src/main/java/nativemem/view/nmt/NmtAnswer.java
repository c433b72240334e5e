package nativemem.view.nmt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import nativemem.compare.Verdict;
import nativemem.compare.nmt.NmtComparison;
import nativemem.compare.nmt.NmtVerdict;
import nativemem.nmt.Categories;
import nativemem.view.nmt.NmtReport.CallSiteRow;
import nativemem.view.nmt.NmtReport.CategoryRow;
import nativemem.view.nmt.NmtReport.Statement;
import org.jspecify.annotations.Nullable;

/** Chooses what an NMT report says first. The templates only word it. */
final class NmtAnswer {
  /** An idle JVM's categories wander by less than this, so a smaller rise is not worth a hint. */
  static final long FLOOR_BYTES = 256 << 10;

  final List<Statement> statements = new ArrayList<>();
  private final List<CategoryRow> categories;

  /** Takes the categories and the sites as they are ranked. */
  NmtAnswer(
      NmtComparison nmt,
      @Nullable NmtVerdict verdict,
      List<CategoryRow> categories,
      List<CallSiteRow> sites) {
    this.categories = categories;
    if (categories.isEmpty() && !sites.isEmpty()) {
      statements.add(new Statement("site", null, sites.get(0)));
    } else if (verdict != null) {
      compare(verdict.verdict);
    } else if (nmt.hasBaseline()) {
      follow();
    } else {
      sayFirst(
          nmt.after.runs.get(0).complete() ? "largest" : "largest-shown",
          row ->
              !row.name().equals("Java Heap")
                  && Objects.requireNonNullElse(row.committed().value(), 0L) > 0);
    }
  }

  /** Null if no category stands out, or if a larger one may be among those that were cut off. */
  @Nullable CategoryRow leader() {
    return statements.isEmpty() || statements.get(0).kind().equals("largest-shown")
        ? null
        : statements.get(0).category();
  }

  private void compare(Verdict verdict) {
    if (verdict == Verdict.INCONCLUSIVE) {
      sayFirst("largest-change", row -> change(row) != 0);
    } else if (!sayFirst(verdict.id, row -> verdict.id.equals(row.standing()))) {
      statements.add(new Statement("no-change", null, null));
    }
  }

  /**
   * The largest rise leads, unless it is the JVM's own and is over: its compilers do that all day.
   */
  private void follow() {
    CategoryRow grown =
        categories.stream()
            .filter(row -> change(row) >= FLOOR_BYTES)
            .max(Comparator.comparingLong(NmtAnswer::change))
            .orElse(null);
    for (CategoryRow row : categories) {
      if (grown != null && row.name().equals(grown.name())) {
        statements.add(new Statement("grew-most", row, null));
      } else if (row.rise() >= FLOOR_BYTES && change(row) < row.rise() / 2) {
        statements.add(new Statement("rose-and-fell", row, null));
      } else if (change(row) >= FLOOR_BYTES) {
        statements.add(new Statement("grew", row, null));
      }
    }
    Statement lead =
        statements.stream()
            .filter(NmtAnswer::mayLead)
            .findFirst()
            .orElse(new Statement("no-growth", null, null));
    statements.remove(lead);
    statements.add(0, lead);
  }

  private static boolean mayLead(Statement statement) {
    return statement.kind().equals("grew-most")
        || (statement.kind().equals("rose-and-fell")
            && !Categories.isJvmsOwn(Objects.requireNonNull(statement.category()).name()));
  }

  private boolean sayFirst(String kind, Predicate<CategoryRow> fits) {
    return categories.stream()
        .filter(fits)
        .findFirst()
        .map(row -> statements.add(new Statement(kind, row, null)))
        .orElse(false);
  }

  private static long change(CategoryRow row) {
    return Objects.requireNonNullElse(row.committed().change(), 0L);
  }
}
