package nativemem.ledger;

import java.util.Arrays;

/** Mallocs and frees in one flat array, so that passing them on allocates nothing per event. */
public final class EventBatch {
  private static final int TICK = 0;
  private static final int ADDRESS = 1;
  private static final int SIZE = 2;
  private static final int STACK_AND_THREAD = 3;
  private static final int FIELDS = 4;

  /** False if whoever reads this batch has no use for frees, so that decoders may skip them. */
  public final boolean wantsFrees;

  private long[] events = new long[1024 * FIELDS];
  int count;

  public EventBatch(boolean wantsFrees) {
    this.wantsFrees = wantsFrees;
  }

  /** Adds a malloc, or a free if {@code size} is zero. Stack and thread are {@link Catalog} ids. */
  public void add(long tick, int thread, int stack, long address, long size) {
    add(tick, address, size, (long) stack << Integer.SIZE | thread);
  }

  void add(EventBatch other, int index) {
    long[] from = other.events;
    int at = index * FIELDS;
    add(from[at + TICK], from[at + ADDRESS], from[at + SIZE], from[at + STACK_AND_THREAD]);
  }

  private void add(long tick, long address, long size, long stackAndThread) {
    int at = count++ * FIELDS;
    if (at == events.length) {
      events = Arrays.copyOf(events, at * 2);
    }
    long[] to = events;
    to[at + TICK] = tick;
    to[at + ADDRESS] = address;
    to[at + SIZE] = size;
    to[at + STACK_AND_THREAD] = stackAndThread;
  }

  long tick(int index) {
    return events[index * FIELDS + TICK];
  }

  long address(int index) {
    return events[index * FIELDS + ADDRESS];
  }

  /** Zero marks a free: the profiler records no empty allocation. */
  long size(int index) {
    return events[index * FIELDS + SIZE];
  }

  int stack(int index) {
    return (int) (events[index * FIELDS + STACK_AND_THREAD] >>> Integer.SIZE);
  }

  int thread(int index) {
    return (int) events[index * FIELDS + STACK_AND_THREAD];
  }

  /** The end of the stretch from {@code from} on that is in time order. */
  int endOfOrder(int from) {
    int end = from + 1;
    while (end < count && tick(end) >= tick(end - 1)) {
      end++;
    }
    return end;
  }
}
