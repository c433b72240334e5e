package nativemem.saved;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.profile.Frame;
import nativemem.profile.Method;
import nativemem.profile.PrefixTree;
import nativemem.profile.Stacks;

/**
 * A tree of stacks in about two bits a node, once gzipped. Each stack in turn adds a chain of nodes
 * to one that is already there. Most frames have few callees, so a node's frame is given by its
 * place among those that its parent's frame has called so far.
 *
 * @param methodOfFrame by frame, like {@code lines}
 * @param branches by stack: the node that its chain hangs from
 * @param lengths by stack: the nodes in its chain
 * @param callees by node: one more than that place, or zero for the next of {@code firstCallees}
 */
record PackedStacks(
    List<Method> methods,
    int[] methodOfFrame,
    int[] lines,
    int[] branches,
    int[] lengths,
    int[] callees,
    int[] firstCallees) {

  /** Reports walk stacks. A large build's have 12 million frames in all. */
  private static final long MAX_TOTAL_DEPTH = 1_000_000_000;

  /** Nodes that are on no stack are left out. */
  static PackedStacks of(Stacks stacks) {
    int[] parents = stacks.parents();
    int[] frameIds = stacks.frameIds();
    int[] numbers = new int[parents.length];
    int[] branches = new int[stacks.count()];
    int[] lengths = new int[stacks.count()];
    IntArrayList callees = new IntArrayList(parents.length);
    IntArrayList firstCallees = new IntArrayList();
    int[] calleeCounts = new int[stacks.frames().size() + 1];
    LongIntHashMap places = new LongIntHashMap();
    IntArrayList chain = new IntArrayList();
    for (int stack = 0; stack < branches.length; stack++) {
      int node = stacks.leaves()[stack];
      for (; node != PrefixTree.ROOT && numbers[node] == 0; node = parents[node]) {
        chain.add(node);
      }
      branches[stack] = numbers[node];
      lengths[stack] = chain.size();
      while (!chain.isEmpty()) {
        int caller = node == PrefixTree.ROOT ? 0 : frameIds[node] + 1;
        node = chain.removeLast();
        long call = (long) caller << Integer.SIZE | frameIds[node];
        int place = places.get(call);
        if (place == 0) {
          places.put(call, ++calleeCounts[caller]);
          firstCallees.add(frameIds[node]);
        }
        callees.add(place);
        numbers[node] = callees.size();
      }
    }

    // In order, a method shares most of its text with the one before.
    Map<Method, Integer> index = new HashMap<>();
    for (Frame frame : stacks.frames()) {
      index.put(frame.method(), 0);
    }
    List<Method> methods = new ArrayList<>(index.keySet());
    methods.sort(
        Comparator.comparing(Method::container)
            .thenComparing(Method::name)
            .thenComparing(Method::descriptor)
            .thenComparing(Method::kind));
    for (int at = 0; at < methods.size(); at++) {
      index.put(methods.get(at), at);
    }
    int[] methodOfFrame = new int[stacks.frames().size()];
    int[] lines = new int[methodOfFrame.length];
    for (int frame = 0; frame < lines.length; frame++) {
      methodOfFrame[frame] = Objects.requireNonNull(index.get(stacks.frames().get(frame).method()));
      lines[frame] = stacks.frames().get(frame).line();
    }
    return new PackedStacks(
        methods,
        methodOfFrame,
        lines,
        branches,
        lengths,
        callees.toArray(),
        firstCallees.toArray());
  }

  Stacks unpack() throws Unreadable {
    Soundness.require(lines.length == methodOfFrame.length && branches.length == lengths.length);
    List<Frame> frames = new ArrayList<>();
    for (int frame = 0; frame < lines.length; frame++) {
      frames.add(new Frame(methods.get(below(methods.size(), methodOfFrame[frame])), lines[frame]));
    }
    int[] parents = new int[callees.length + 1];
    int[] frameIds = new int[parents.length];
    int[] depths = new int[parents.length];
    int[] leaves = new int[branches.length];
    int[] calleeCounts = new int[frames.size() + 1];
    LongIntHashMap called = new LongIntHashMap();
    int size = 1;
    int firsts = 0;
    long totalDepth = 0;
    for (int stack = 0; stack < leaves.length; stack++) {
      int node = below(size, branches[stack]);
      for (int left = below(parents.length - size + 1, lengths[stack]); left > 0; left--) {
        int caller = node == PrefixTree.ROOT ? 0 : frameIds[node] + 1;
        int place = below(calleeCounts[caller] + 1, callees[size - 1]);
        if (place == 0) {
          place = ++calleeCounts[caller];
          called.put(
              (long) caller << Integer.SIZE | place,
              below(frames.size(), firstCallees[below(firstCallees.length, firsts++)]));
        }
        frameIds[size] = called.get((long) caller << Integer.SIZE | place);
        parents[size] = node;
        depths[size] = depths[node] + 1;
        node = size++;
      }
      totalDepth += depths[node];
      Soundness.require(
          node != PrefixTree.ROOT && frames.get(frameIds[node]).method().kind() != Method.Kind.CUT);
      leaves[stack] = node;
    }
    Soundness.require(size == parents.length);
    Unreadable.unless(totalDepth <= MAX_TOTAL_DEPTH, "its stacks are impossibly deep");
    return new Stacks(parents, frameIds, frames, leaves);
  }

  private static int below(int limit, int index) throws Unreadable {
    Soundness.require(index >= 0 && index < limit);
    return index;
  }
}
