package nativemem.view.explorer;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import nativemem.attribution.Trace;

/** Gives each distinct path from an owner to a function one node. */
final class PathTrie {
  final IntArrayList parents = new IntArrayList();
  final IntArrayList functionIds = new IntArrayList();

  // Most nodes have one child, and finding it needs no hashing.
  private final IntArrayList firstChildren = new IntArrayList();
  private final LongIntHashMap laterChildren = new LongIntHashMap();

  PathTrie() {
    for (int group = 0; group < Symbols.GROUPS; group++) {
      addNode(0, -1);
    }
  }

  /** The node of the trace's leaf. */
  int add(Trace trace) {
    int node = 1 + trace.owner.ordinal();
    for (int at = trace.frames.length - 1; at >= 0; at--) {
      node = child(node, trace.frames[at].id);
    }
    return node;
  }

  /** The key of a node's child. */
  static long edge(int parent, int functionId) {
    return (long) parent << Integer.SIZE | functionId;
  }

  private int child(int parent, int functionId) {
    int child = firstChildren.buffer[parent];
    if (child == 0) {
      child = addNode(parent, functionId);
      firstChildren.buffer[parent] = child;
    } else if (functionIds.buffer[child] != functionId) {
      long key = edge(parent, functionId);
      child = laterChildren.get(key);
      if (child == 0) {
        child = addNode(parent, functionId);
        laterChildren.put(key, child);
      }
    }
    return child;
  }

  private int addNode(int parent, int functionId) {
    parents.add(parent);
    functionIds.add(functionId);
    firstChildren.add(0);
    return parents.size() - 1;
  }
}
