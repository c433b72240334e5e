package nativemem.view;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import nativemem.attribution.Function;
import nativemem.attribution.Hotspots;
import nativemem.attribution.Ranked;
import nativemem.attribution.Trace;
import org.jspecify.annotations.Nullable;

/** The heavy branches of the call tree, from the roots down, as a flat list of lines. */
public final class CallTree {
  /**
   * A stretch of calls without a heavy fork.
   *
   * @param last where the stretch ends; null if it is a single call
   * @param skipped the calls between its first and its last
   */
  public record Line(
      int depth, String first, int skipped, @Nullable String last, long bytes, double share) {}

  private static final int MAX_DEPTH = 40;

  private static final class Branch implements Comparable<Branch> {
    final Function function;
    final IntArrayList traces = new IntArrayList();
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

  // By trace number. Every level walks these again, and flat arrays keep that quick.
  private final Function[][] stacks;
  private final long[] weights;

  private final long whole;
  private final long threshold;

  private CallTree(List<Ranked<Trace>> traces, long whole, int rows) {
    this.stacks = new Function[traces.size()][];
    this.weights = new long[traces.size()];
    for (int number = 0; number < stacks.length; number++) {
      stacks[number] = traces.get(number).item().frames;
      weights[number] = traces.get(number).cost().weight();
    }
    this.whole = whole;
    this.threshold = Math.max(1, whole / (2L * rows));
  }

  /** Keeps branches with half of one row's fair share or more, so the length follows the rows. */
  static List<Line> of(Hotspots hotspots, int rows) {
    CallTree tree = new CallTree(hotspots.traces(), hotspots.sum(null).amount().bytes(), rows);
    int[] all = new int[tree.stacks.length];
    Arrays.setAll(all, number -> number);
    for (Branch root : tree.heavyBranches(IntArrayList.from(all), 0)) {
      tree.add(root, 0, 0);
    }
    return tree.lines;
  }

  private void add(Branch start, int level, int depth) {
    Branch end = start;
    int length = 0;
    List<Branch> children = List.of(start);
    while (children.size() == 1 && start.bytes - children.get(0).bytes < threshold) {
      end = children.get(0);
      length += sharedCalls(end.traces, level + length);
      children = heavyBranches(end.traces, level + length);
    }
    Function[] any = stacks[end.traces.get(0)];
    lines.add(
        new Line(
            depth,
            start.function.shortName(),
            Math.max(0, length - 2),
            length > 1 ? any[any.length - level - length].shortName() : null,
            start.bytes,
            (double) start.bytes / whole));
    for (int i = 0; depth < MAX_DEPTH && i < children.size(); i++) {
      add(children.get(i), level + length, depth + 1);
    }
  }

  /** How many calls from this level on all these traces share, given that they share the first. */
  private int sharedCalls(IntArrayList traces, int level) {
    Function[] first = stacks[traces.get(0)];
    int shared = first.length - level;
    for (int i = 1; i < traces.size() && shared > 1; i++) {
      shared = Trace.sharedFromRoot(first, stacks[traces.get(i)], level, shared);
    }
    return shared;
  }

  private List<Branch> heavyBranches(IntArrayList traces, int level) {
    IntObjectHashMap<Branch> byFunction = new IntObjectHashMap<>();
    List<Branch> branches = new ArrayList<>();
    Branch branch = null;
    for (int i = 0; i < traces.elementsCount; i++) {
      int trace = traces.buffer[i];
      Function[] frames = stacks[trace];
      if (level < frames.length) {
        Function function = frames[frames.length - 1 - level];
        if (branch == null || !branch.function.equals(function)) {
          branch = byFunction.get(function.id);
        }
        if (branch == null) {
          branch = new Branch(function);
          byFunction.put(function.id, branch);
          branches.add(branch);
        }
        branch.traces.add(trace);
        branch.bytes += weights[trace];
      }
    }
    branches.removeIf(each -> each.bytes < threshold);
    Collections.sort(branches);
    return branches;
  }
}
