package nativemem.view.explorer;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongIntHashMap;

/**
 * Builds the call tree, with the lightest nodes merged into one remainder under each parent. The
 * allocating functions reappear under the remainder, so that an inverted graph starts from them.
 */
final class BoundedTree {
  private static final int MAX_NODES = 300_000;
  private static final int MAX_MERGED_LEAVES = 150_000;

  private final Stacks stacks;
  private final Symbols symbols;
  private final PathTrie trie = new PathTrie();
  private final int[] leaves;
  private final IntArrayList parents = new IntArrayList();
  private final IntArrayList labels = new IntArrayList();
  private final LongIntHashMap mergedLeaves = new LongIntHashMap();

  BoundedTree(Stacks stacks, Symbols symbols) {
    this.stacks = stacks;
    this.symbols = symbols;
    this.leaves = new int[stacks.traces.length];
    for (int stack = 0; stack < leaves.length; stack++) {
      leaves[stack] = trie.add(stacks.traces[stack]);
    }
  }

  Explorer.Tree tree() {
    int[] places = place(weights());
    int[] ends = new int[leaves.length];
    for (int stack = 0; stack < ends.length; stack++) {
      int place = places[leaves[stack]];
      ends[stack] =
          labels.buffer[place] == Symbols.REMAINDER
              ? mergedLeaf(place, stacks.traces[stack].frames[0].id)
              : place;
    }
    long[][] self = new long[stacks.columns.length][parents.size()];
    for (int column = 0; column < self.length; column++) {
      for (int stack = 0; stack < leaves.length; stack++) {
        self[column][ends[stack]] += stacks.columns[column][stack];
      }
    }
    return new Explorer.Tree(parents.toArray(), labels.toArray(), self);
  }

  /** Of each node with all below it, so that a node that is kept always has its parent kept. */
  private long[] weights() {
    long[] weights = new long[trie.parents.size()];
    for (int stack = 0; stack < leaves.length; stack++) {
      weights[leaves[stack]] += stacks.weights[stack];
    }
    for (int node = weights.length - 1; node > 0; node--) {
      weights[trie.parents.buffer[node]] += weights[node];
    }
    return weights;
  }

  /** For each node of the trie, the node of the result that takes its bytes. */
  private int[] place(long[] weights) {
    long cutoff = Stacks.cutoff(weights, MAX_NODES);
    int[] places = new int[weights.length];
    int[] remainders = new int[weights.length];
    for (int node = 0; node < places.length; node++) {
      int parent = places[trie.parents.buffer[node]];
      if (node < Symbols.GROUPS) {
        places[node] = add(0, node);
      } else if (weights[node] > cutoff) {
        places[node] = add(parent, symbols.of(trie.functionIds.buffer[node]));
      } else if (labels.buffer[parent] == Symbols.REMAINDER) {
        places[node] = parent;
      } else {
        if (remainders[parent] == 0) {
          remainders[parent] = add(parent, Symbols.REMAINDER);
        }
        places[node] = remainders[parent];
      }
    }
    return places;
  }

  private int mergedLeaf(int remainder, int functionId) {
    long key = PathTrie.edge(remainder, functionId);
    if (!mergedLeaves.containsKey(key) && mergedLeaves.size() < MAX_MERGED_LEAVES) {
      mergedLeaves.put(key, add(remainder, symbols.of(functionId)));
    }
    return mergedLeaves.getOrDefault(key, remainder);
  }

  private int add(int parent, int symbol) {
    parents.add(parent);
    labels.add(symbol);
    return parents.size() - 1;
  }
}
