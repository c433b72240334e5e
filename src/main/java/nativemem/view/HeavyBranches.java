package nativemem.view;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.CallTree;
import nativemem.attribution.Function;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Amounts;
import nativemem.profile.PrefixTree;
import org.jspecify.annotations.Nullable;

/** The heavy branches of the call tree, from the roots down, as a flat list of lines. */
public final class HeavyBranches {
  /**
   * A stretch of calls without a heavy fork.
   *
   * @param last where the stretch ends; null if it is a single call
   * @param skipped the calls between its first and its last
   */
  public record Line(
      int depth, String first, int skipped, @Nullable String last, long bytes, double share) {}

  private static final int MAX_DEPTH = 40;

  /** One path of calls, which is a node under each owner that has it. */
  private static final class Branch implements Comparable<Branch> {
    final Function function;
    final IntArrayList nodes = new IntArrayList();
    long bytes;

    Branch(Function function) {
      this.function = function;
    }

    @Override
    public int compareTo(Branch other) {
      return bytes != other.bytes
          ? Long.compare(other.bytes, bytes)
          : function.compareTo(other.function);
    }
  }

  private final List<Line> lines = new ArrayList<>();
  private final CallTree calls;
  private final Amounts subtrees;
  private final long whole;
  private final long threshold;

  private HeavyBranches(CallTree calls, Amounts subtrees, int rows) {
    this.calls = calls;
    this.subtrees = subtrees;
    this.whole = subtrees.bytes(PrefixTree.ROOT);
    this.threshold = Math.max(1, whole / (2L * rows));
  }

  /** Keeps branches with half of one row's fair share or more, so the length follows the rows. */
  static List<Line> of(CallTree calls, Amounts subtrees, int rows) {
    HeavyBranches tree = new HeavyBranches(calls, subtrees, rows);
    IntArrayList roots = new IntArrayList();
    for (Owner owner : Owner.ALL) {
      roots.add(CallTree.root(owner));
    }
    for (Branch root : tree.heavyChildren(roots)) {
      tree.add(root, 0);
    }
    return tree.lines;
  }

  private void add(Branch start, int depth) {
    Branch end = start;
    int length = 0;
    List<Branch> children = List.of(start);
    for (; children.size() == 1 && start.bytes - children.get(0).bytes < threshold; length++) {
      end = children.get(0);
      children = heavyChildren(end.nodes);
    }
    lines.add(
        new Line(
            depth,
            start.function.shortName(),
            Math.max(0, length - 2),
            length > 1 ? end.function.shortName() : null,
            start.bytes,
            (double) start.bytes / whole));
    for (int i = 0; depth < MAX_DEPTH && i < children.size(); i++) {
      add(children.get(i), depth + 1);
    }
  }

  private List<Branch> heavyChildren(IntArrayList parents) {
    Map<Function, Branch> byFunction = new HashMap<>();
    for (int parent : parents.toArray()) {
      for (int node = calls.firstChild(parent); node != 0; node = calls.nextSibling(node)) {
        Branch branch = byFunction.computeIfAbsent(calls.function(node), Branch::new);
        branch.nodes.add(node);
        branch.bytes += subtrees.bytes(node);
      }
    }
    List<Branch> heavy = new ArrayList<>();
    for (Branch branch : byFunction.values()) {
      if (branch.bytes >= threshold) {
        heavy.add(branch);
      }
    }
    Collections.sort(heavy);
    return heavy;
  }
}
