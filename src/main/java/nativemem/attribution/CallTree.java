package nativemem.attribution;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nativemem.attribution.rules.Owner;
import nativemem.profile.PrefixTree;

/**
 * Stacks as reports show them: a prefix tree of functions under one root for each owner. Profiles
 * that are compared share one, so equal stacks of different recordings are the same node.
 */
public final class CallTree {
  /** The root, and then the owners in their order. Only the nodes after these have a function. */
  public static final int FIRST_CALL = 1 + Owner.ALL.size();

  public final PrefixTree nodes = new PrefixTree();
  public final Functions functions;

  // By node; worked out when first needed, and again if the tree has grown.
  private int[] firstChildren = {};
  private int[] nextSiblings = {};
  private int[] sameAbove = {};
  private int[] totalRows = {};

  CallTree(Functions functions) {
    this.functions = functions;
    for (Owner owner : Owner.ALL) {
      nodes.child(PrefixTree.ROOT, owner.ordinal());
    }
  }

  public static int root(Owner owner) {
    return 1 + owner.ordinal();
  }

  public Function function(int node) {
    return functions.get(nodes.label(node));
  }

  /** The functions from this node outwards. */
  public List<Function> frames(int node) {
    List<Function> frames = new ArrayList<>();
    for (int at = node; at >= FIRST_CALL; at = nodes.parent(at)) {
      frames.add(function(at));
    }
    return frames;
  }

  /** Orders stacks by their names, leaf first, and then by owner. */
  public int compare(int node, int other) {
    int a = node;
    int b = other;
    for (; a != b && a >= FIRST_CALL && b >= FIRST_CALL; a = nodes.parent(a), b = nodes.parent(b)) {
      if (nodes.label(a) != nodes.label(b)) {
        return function(a).compareTo(function(b));
      }
    }
    return Integer.compare(a, b);
  }

  /** Zero if there is none, as for {@link #nextSibling}. */
  public int firstChild(int node) {
    index();
    return firstChildren[node];
  }

  public int nextSibling(int node) {
    return nextSiblings[node];
  }

  /** Sums by function have a row for each function under each owner. */
  int row(Owner owner, int functionId) {
    return owner.ordinal() * functions.count() + functionId;
  }

  /** By node: its {@link #row}, or -1 if its function is further out too and so already counts. */
  public int[] totalRows() {
    index();
    return totalRows;
  }

  /** Whether the call from this node's parent to it is also made further out. */
  boolean repeatsCall(int node) {
    int caller = nodes.label(nodes.parent(node));
    for (int above = sameAbove[node]; above != 0; above = sameAbove[above]) {
      if (nodes.parent(above) >= FIRST_CALL && nodes.label(nodes.parent(above)) == caller) {
        return true;
      }
    }
    return false;
  }

  synchronized void index() {
    int size = nodes.size();
    if (totalRows.length == size) {
      return;
    }
    firstChildren = new int[size];
    nextSiblings = new int[size];
    sameAbove = new int[size];
    totalRows = new int[size];
    for (int node = size - 1; node > PrefixTree.ROOT; node--) {
      nextSiblings[node] = firstChildren[nodes.parent(node)];
      firstChildren[nodes.parent(node)] = node;
    }
    Arrays.fill(totalRows, 0, FIRST_CALL, -1);
    int[] innermost = new int[functions.count()];
    for (Owner owner : Owner.ALL) {
      for (int node = firstChildren[root(owner)]; node != 0; ) {
        node = walkToNextFork(node, innermost, row(owner, 0));
      }
    }
  }

  /** One step of a depth-first walk, which keeps each function's innermost node on the path. */
  private int walkToNextFork(int from, int[] innermost, int firstRow) {
    int node = from;
    for (int next = from; next != 0; next = firstChildren[node]) {
      node = next;
      int function = nodes.label(node);
      sameAbove[node] = innermost[function];
      totalRows[node] = innermost[function] == 0 ? firstRow + function : -1;
      innermost[function] = node;
    }
    for (; node >= FIRST_CALL; node = nodes.parent(node)) {
      innermost[nodes.label(node)] = sameAbove[node];
      if (nextSiblings[node] != 0) {
        return nextSiblings[node];
      }
    }
    return 0;
  }
}
