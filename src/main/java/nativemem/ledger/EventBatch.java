package nativemem.ledger;

import com.carrotsearch.hppc.sorting.IndirectSort;
import java.util.Arrays;

/** Mallocs and frees in columns, so that passing them on allocates nothing per event. */
public final class EventBatch {
  private static final int INITIAL_CAPACITY = 1024;

  long[] ticks = new long[INITIAL_CAPACITY];
  long[] addresses = new long[INITIAL_CAPACITY];

  /** Zero marks a free: the profiler records no empty allocation. */
  long[] sizes = new long[INITIAL_CAPACITY];

  int[] stacks = new int[INITIAL_CAPACITY];
  int[] threads = new int[INITIAL_CAPACITY];
  int count;

  /** Adds a malloc, or a free if {@code size} is zero. Stack and thread are {@link Catalog} ids. */
  public void add(long tick, int thread, int stack, long address, long size) {
    int at = count;
    if (at == ticks.length) {
      grow();
    }
    ticks[at] = tick;
    addresses[at] = address;
    sizes[at] = size;
    stacks[at] = stack;
    threads[at] = thread;
    count = at + 1;
  }

  void addAll(EventBatch other, int from, int to) {
    int length = to - from;
    while (count + length > ticks.length) {
      grow();
    }
    System.arraycopy(other.ticks, from, ticks, count, length);
    System.arraycopy(other.addresses, from, addresses, count, length);
    System.arraycopy(other.sizes, from, sizes, count, length);
    System.arraycopy(other.stacks, from, stacks, count, length);
    System.arraycopy(other.threads, from, threads, count, length);
    count += length;
  }

  private void grow() {
    int capacity = ticks.length * 2;
    ticks = Arrays.copyOf(ticks, capacity);
    addresses = Arrays.copyOf(addresses, capacity);
    sizes = Arrays.copyOf(sizes, capacity);
    stacks = Arrays.copyOf(stacks, capacity);
    threads = Arrays.copyOf(threads, capacity);
  }

  boolean inTimeOrder() {
    for (int i = 1; i < count; i++) {
      if (ticks[i] < ticks[i - 1]) {
        return false;
      }
    }
    return true;
  }

  /** Copies the events in time order, keeping file order among ties. */
  void sortInto(EventBatch sorted) {
    for (int i : IndirectSort.mergesort(0, count, (a, b) -> Long.compare(ticks[a], ticks[b]))) {
      sorted.add(ticks[i], threads[i], stacks[i], addresses[i], sizes[i]);
    }
  }
}
