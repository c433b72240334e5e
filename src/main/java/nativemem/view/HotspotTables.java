package nativemem.view;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hottest functions and stacks of one measure.
 *
 * @param commonStack the outer frames that the listed stacks share, and that their rows leave out
 */
public record HotspotTables(
    String measure,
    FunctionTables self,
    FunctionTables total,
    List<Step> commonStack,
    Ranking<Row> stacks) {
  /** Functions overall and by owner, with the callers (self) or callees (total) of the first. */
  public record FunctionTables(
      Ranking<Row> functions, List<OwnerTable> byOwner, List<EdgeTable> edges) {}

  /** The functions of one owner's stacks. */
  public record OwnerTable(String owner, String title, Ranking<Row> functions) {}

  /**
   * The callers or callees of one function.
   *
   * @param totals for each row of callers, which count the function's self size, its total size
   *     under that caller; empty for callees
   */
  public record EdgeTable(Step function, Ranking<Row> functions, List<Total> totals) {}

  /** A total size, with the baseline's in a comparison. */
  public record Total(Size size, @Nullable Long baselineBytes) {}
}
