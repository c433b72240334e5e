package nativemem.view.explorer;

import java.util.Arrays;
import nativemem.attribution.Analysis;
import nativemem.attribution.CallTree;
import nativemem.attribution.NamedStacks;
import nativemem.profile.PrefixTree;
import nativemem.view.diff.ReportableDiff;
import org.jspecify.annotations.Nullable;

/**
 * The call tree, with the lightest nodes merged into one remainder under each parent. The
 * allocating functions reappear under the remainder, so that an inverted graph starts from them.
 */
final class BoundedTree {
  private static final int MAX_NODES = 300_000;
  private static final int MAX_MERGED_LEAVES = 150_000;

  private final Symbols symbols;
  private final PrefixTree bounded = new PrefixTree();

  /** For each node of the call tree, the node of the result that takes its bytes. */
  private final int[] places;

  private BoundedTree(Columns columns, Symbols symbols) {
    this.symbols = symbols;
    PrefixTree nodes = columns.calls.nodes;
    long cutoff = Columns.cutoff(columns.weights, MAX_NODES);
    places = new int[nodes.size()];
    for (int node = PrefixTree.ROOT + 1; node < places.length; node++) {
      int parent = places[nodes.parent(node)];
      if (node < CallTree.FIRST_CALL) {
        places[node] = bounded.child(parent, node);
      } else if (columns.weights[node] > cutoff) {
        places[node] = bounded.child(parent, symbols.of(nodes.label(node)));
      } else if (columns.weights[node] > 0) {
        places[node] =
            bounded.label(parent) == Symbols.REMAINDER
                ? parent
                : bounded.child(parent, Symbols.REMAINDER);
      }
    }
  }

  /** {@code diff} is null for a single profile. */
  static Explorer.Tree of(Columns columns, Symbols symbols, @Nullable ReportableDiff diff) {
    BoundedTree tree = new BoundedTree(columns, symbols);
    for (Columns.Term term : columns.terms) {
      for (int stack : term.part().stacks()) {
        tree.end(term.part().named(), stack);
      }
    }
    int[] nodes = new int[tree.bounded.size()];
    Arrays.setAll(nodes, node -> node);
    long[][] self = columns.table(nodes.length);
    for (Columns.Term term : columns.terms) {
      NamedStacks named = term.part().named();
      columns.put(
          term,
          term.part().sumBy(term.cost(), stack -> tree.end(named, stack), nodes.length),
          nodes,
          self);
    }
    int[] standings = new int[diff == null ? 0 : nodes.length];
    if (diff != null) {
      for (Analysis side : diff.analyses()) {
        tree.mark(standings, diff.comparison().moved(side), Explorer.Tree.MOVED);
        tree.mark(standings, diff.behindCauses(side), Explorer.Tree.CAUSE);
      }
    }
    return new Explorer.Tree(tree.bounded.parents(), tree.bounded.labels(), standings, self);
  }

  private void mark(int[] standings, Analysis part, int standing) {
    for (int stack : part.stacks()) {
      int node = end(part.named(), stack);
      standings[node] = Math.max(standings[node], standing);
    }
  }

  private int end(NamedStacks named, int stack) {
    int node = named.callNode(stack);
    if (bounded.label(places[node]) == Symbols.REMAINDER
        && bounded.size() < MAX_NODES + MAX_MERGED_LEAVES) {
      places[node] = bounded.child(places[node], symbols.of(named.leaf(stack).id));
    }
    return places[node];
  }
}
