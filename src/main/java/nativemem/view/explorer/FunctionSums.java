package nativemem.view.explorer;

import java.util.ArrayList;
import java.util.List;
import nativemem.attribution.Function;
import nativemem.attribution.Trace;
import nativemem.attribution.rules.Owner;

/** Sums every column by function and owner, in one pass over the complete stacks. */
final class FunctionSums {
  private static final int MAX_FUNCTIONS = 50_000;

  private final Stacks stacks;
  private final Symbols symbols;
  private final int width;

  /** By owner, then by function id. */
  private final Sum[][] sums;

  private final List<Sum> all = new ArrayList<>();

  private static final class Sum {
    final int functionId;
    final int owner;
    final long[] self;
    final long[] total;
    long weight;
    int lastSeenIn = -1;

    Sum(int functionId, int owner, int width) {
      this.functionId = functionId;
      this.owner = owner;
      this.self = new long[width];
      this.total = new long[width];
    }
  }

  FunctionSums(Stacks stacks, Symbols symbols) {
    this.stacks = stacks;
    this.symbols = symbols;
    this.width = stacks.columns.length;
    this.sums = new Sum[Owner.values().length][symbols.functionCount()];
    for (int stack = 0; stack < stacks.traces.length; stack++) {
      addStack(stack);
    }
  }

  private void addStack(int stack) {
    Trace trace = stacks.traces[stack];
    long[] figures = new long[width];
    for (int column = 0; column < width; column++) {
      figures[column] = stacks.columns[column][stack];
    }
    add(figures, sum(trace.frames[0], trace.owner).self);
    for (Function frame : trace.frames) {
      Sum sum = sum(frame, trace.owner);
      if (sum.lastSeenIn != stack) {
        sum.lastSeenIn = stack;
        sum.weight += stacks.weights[stack];
        add(figures, sum.total);
      }
    }
  }

  private Sum sum(Function function, Owner owner) {
    Sum[] ofOwner = sums[owner.ordinal()];
    if (ofOwner[function.id] == null) {
      ofOwner[function.id] = new Sum(function.id, owner.ordinal(), width);
      all.add(ofOwner[function.id]);
    }
    return ofOwner[function.id];
  }

  private static void add(long[] figures, long[] into) {
    for (int column = 0; column < figures.length; column++) {
      into[column] += figures[column];
    }
  }

  Explorer.FunctionRows rows() {
    List<Sum> kept = heaviest();
    Explorer.FunctionRows rows =
        new Explorer.FunctionRows(
            new int[kept.size()],
            new int[kept.size()],
            new long[width][kept.size()],
            new long[width][kept.size()]);
    for (int row = 0; row < kept.size(); row++) {
      Sum sum = kept.get(row);
      rows.symbols()[row] = symbols.of(sum.functionId);
      rows.owners()[row] = sum.owner;
      for (int column = 0; column < width; column++) {
        rows.self()[column][row] = sum.self[column];
        rows.total()[column][row] = sum.total[column];
      }
    }
    return rows;
  }

  /** A function keeps the rows of all its owners or of none, so that its sum is never partial. */
  private List<Sum> heaviest() {
    long[] weights = new long[symbols.functionCount()];
    for (Sum sum : all) {
      weights[sum.functionId] += sum.weight;
    }
    long cutoff = Stacks.cutoff(weights, MAX_FUNCTIONS);
    List<Sum> kept = new ArrayList<>();
    for (Sum sum : all) {
      if (weights[sum.functionId] > cutoff) {
        kept.add(sum);
      }
    }
    return kept;
  }
}
