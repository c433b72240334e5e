package nativemem.view.explorer;

import java.util.List;
import nativemem.attribution.Analysis;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Cost;
import nativemem.view.Reportable;
import nativemem.view.diff.ReportableDiff;
import org.jspecify.annotations.Nullable;

/**
 * Every stack and function of a profile, or of a baseline and a candidate, at a bounded size.
 *
 * <p>Figures are in columns: for each measure, for each side, {@code fields} of them. Those are
 * bytes, blocks and, if sampled, the square of the margin, since squares add up.
 *
 * @param blockParts how many units of a column of blocks make one block
 * @param marginsHold whether sampling errors are known; if not, a square only marks an estimate
 * @param owners their ids, in the order of the root's children
 */
public record Explorer(
    int sides,
    int fields,
    int blockParts,
    boolean marginsHold,
    List<String> measures,
    List<String> owners,
    List<Symbol> symbols,
    Tree tree,
    FunctionRows functions) {
  /** The ids of the owners that "Application only" shows. */
  public static final List<String> APPLICATION_OWNERS =
      Owner.ALL.stream().filter(Owner::mayBeApplication).map(owner -> owner.id).toList();

  /**
   * The label of a node.
   *
   * @param kind "java", "native", "group" for the root and the owners, or "remainder"
   * @param shortName a native function's name in sites, if that is another; otherwise empty
   */
  public record Symbol(String kind, String name, String location, String shortName) {}

  /**
   * The call tree. Node zero is the root, the owners follow, and a parent precedes its children.
   *
   * @param standings in a comparison, what the stack that ends at each node is to the verdict: zero
   *     if nothing
   * @param self by column, then by node
   */
  public record Tree(int[] parents, int[] symbols, int[] standings, long[][] self) {
    static final int MOVED = 1;
    static final int CAUSE = 2;
  }

  /**
   * One row for each function under each owner, summed before any node was merged.
   *
   * @param self by column, then by row, like {@code total}
   */
  public record FunctionRows(int[] symbols, int[] owners, long[][] self, long[][] total) {}

  /** Null if there are no stacks. */
  public static @Nullable Explorer of(Reportable reportable) {
    List<Analysis> sides = reportable.analyses();
    if (sides.isEmpty()) {
      return null;
    }
    ReportableDiff diff = reportable instanceof ReportableDiff compared ? compared : null;
    Columns columns = new Columns(sides, diff == null ? null : diff.comparison());
    Symbols symbols = new Symbols(columns.calls.functions);
    Tree tree = BoundedTree.of(columns, symbols, diff);
    FunctionRows functions = FunctionTable.of(columns, symbols);
    boolean marginsHold =
        sides.stream().allMatch(side -> side.profile().column(Cost.ALLOCATED).marginsHold());
    return new Explorer(
        sides.size(),
        columns.fields,
        columns.blockParts,
        marginsHold,
        columns.measures,
        Owner.ALL.stream().map(owner -> owner.id).toList(),
        symbols.list,
        tree,
        functions);
  }
}
