package nativemem.view;

import java.util.List;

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

  /** The callers or callees of one function. */
  public record EdgeTable(Step function, Ranking<Row> functions) {}
}
