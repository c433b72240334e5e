package nativemem.profile;

import com.carrotsearch.hppc.LongIntHashMap;
import java.util.Arrays;

/** Gives each distinct path of labels one node. A parent always precedes its children. */
public final class PrefixTree {
  public static final int ROOT = 0;

  private int[] parents = new int[1024];
  private int[] labels = new int[1024];

  // Most nodes have one child, and finding it needs no hashing.
  private int[] firstChildren = new int[1024];
  private final LongIntHashMap laterChildren = new LongIntHashMap(1024, 0.65);
  private int size = 1;

  /** The child with this label, which is added if there is none. */
  public int child(int parent, int label) {
    int first = firstChildren[parent];
    if (first == ROOT) {
      int child = add(parent, label);
      firstChildren[parent] = child;
      return child;
    }
    return labels[first] == label ? first : laterChild(parent, label);
  }

  private int laterChild(int parent, int label) {
    long edge = (long) parent << Integer.SIZE | label;
    int child = laterChildren.get(edge);
    if (child == ROOT) {
      child = add(parent, label);
      laterChildren.put(edge, child);
    }
    return child;
  }

  private int add(int parent, int label) {
    if (size == parents.length) {
      reserve(size, 0);
    }
    parents[size] = parent;
    labels[size] = label;
    return size++;
  }

  /** Makes room at once for this many more nodes, on this many more branches. */
  public void reserve(int nodes, int branches) {
    laterChildren.ensureCapacity(laterChildren.size() + branches);
    if (size + nodes > parents.length) {
      int capacity = Math.max(size + nodes, 2 * size);
      parents = Arrays.copyOf(parents, capacity);
      labels = Arrays.copyOf(labels, capacity);
      firstChildren = Arrays.copyOf(firstChildren, capacity);
    }
  }

  public int capacity() {
    return parents.length;
  }

  public int size() {
    return size;
  }

  public int parent(int node) {
    return parents[node];
  }

  public int label(int node) {
    return labels[node];
  }

  public int[] parents() {
    return Arrays.copyOf(parents, size);
  }

  public int[] labels() {
    return Arrays.copyOf(labels, size);
  }

  /** Turns each node's own value into the sum of its subtree, in place. */
  public long[] sumUp(long[] values) {
    int[] above = parents;
    for (int node = values.length - 1; node > ROOT; node--) {
      values[above[node]] += values[node];
    }
    return values;
  }
}
