package nativemem.attribution;

import com.carrotsearch.hppc.IntIntHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.PrefixTree;
import org.jspecify.annotations.Nullable;

/** One cost of one profile, summed over the call tree: by stack, by function and by call. */
public final class Hotspots {
  /** The calls that leave a few chosen functions: for each of those, callee or caller id to row. */
  public static final class Calls {
    public final List<IntIntHashMap> rowsByFunction = new ArrayList<>();

    /** By function id: its place among the chosen, from one. */
    private final int[] places;

    private int rows;

    public Calls(List<Function> chosen, Functions functions) {
      places = new int[functions.count()];
      for (Function function : chosen) {
        rowsByFunction.add(new IntIntHashMap());
        places[function.id] = rowsByFunction.size();
      }
    }

    private int row(int from, int to) {
      IntIntHashMap known = rowsByFunction.get(places[from] - 1);
      int row = known.getOrDefault(to, rows);
      if (row == rows) {
        known.put(to, rows++);
      }
      return row;
    }
  }

  /** By node of the call tree: what it and all below it cost. */
  public final Amounts subtrees;

  /** By {@link CallTree#row}. A function's total counts each stack once. */
  public final Amounts self;

  public final Amounts total;

  private final Analysis analysis;
  private final CallTree calls;
  private final Cost cost;

  public Hotspots(Analysis analysis, Cost cost) {
    NamedStacks named = analysis.named();
    this.analysis = analysis;
    this.calls = analysis.calls();
    this.cost = cost;
    int rows = Owner.ALL.size() * calls.functions.count();
    this.self =
        analysis.sumBy(cost, stack -> calls.row(named.owner(stack), named.leaf(stack).id), rows);
    this.subtrees =
        analysis.sumBy(cost, named::callNode, calls.nodes.size()).map(calls.nodes::sumUp);
    this.total = subtrees.groupBy(calls.totalRows(), rows);
  }

  /** Takes {@link #self} or {@link #total} to function ids, for one owner or with null for all. */
  public Amounts byFunction(Amounts sums, @Nullable Owner owner) {
    int count = calls.functions.count();
    if (owner != null) {
      return sums.map(
          part -> Arrays.copyOfRange(part, calls.row(owner, 0), calls.row(owner, count)));
    }
    int[] functions = new int[sums.rows()];
    for (int row = 0; row < functions.length; row++) {
      functions[row] = row % count;
    }
    return sums.groupBy(functions, count);
  }

  /** Who called each chosen function where it was the leaf. Later calls may add rows. */
  public Amounts callers(Calls chosen) {
    int[] groups = new int[analysis.profile().stacks().count()];
    Arrays.fill(groups, -1);
    for (int stack : analysis.stacks()) {
      int node = analysis.named().callNode(stack);
      int caller = calls.nodes.parent(node);
      if (caller >= CallTree.FIRST_CALL && chosen.places[calls.nodes.label(node)] != 0) {
        groups[stack] = chosen.row(calls.nodes.label(node), calls.nodes.label(caller));
      }
    }
    return analysis.profile().column(cost).groupBy(groups, chosen.rows);
  }

  /** The rows of {@link #callers}, with all that each function called in turn. */
  public Amounts callersInTotal(Calls chosen) {
    PrefixTree nodes = calls.nodes;
    int[] groups = new int[nodes.size()];
    Arrays.fill(groups, -1);
    for (int node = CallTree.FIRST_CALL; node < groups.length; node++) {
      int place = chosen.places[nodes.label(node)];
      if (place != 0 && nodes.parent(node) >= CallTree.FIRST_CALL && !calls.repeatsCall(node)) {
        groups[node] =
            chosen.rowsByFunction.get(place - 1).getOrDefault(nodes.label(nodes.parent(node)), -1);
      }
    }
    return subtrees.groupBy(groups, chosen.rows);
  }

  /** What each chosen function called. A call counts once a stack. */
  public Amounts callees(Calls chosen) {
    PrefixTree nodes = calls.nodes;
    int[] groups = new int[nodes.size()];
    for (int node = 0; node < groups.length; node++) {
      int caller = nodes.parent(node);
      groups[node] =
          caller >= CallTree.FIRST_CALL
                  && chosen.places[nodes.label(caller)] != 0
                  && !calls.repeatsCall(node)
              ? chosen.row(nodes.label(caller), nodes.label(node))
              : -1;
    }
    return subtrees.groupBy(groups, chosen.rows);
  }
}
