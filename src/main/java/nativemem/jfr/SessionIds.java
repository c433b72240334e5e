package nativemem.jfr;

import com.carrotsearch.hppc.LongIntHashMap;
import java.util.Arrays;
import nativemem.ledger.Catalog;
import org.jspecify.annotations.Nullable;

/**
 * Translates the profiler's stack and thread ids to the catalog's.
 *
 * <p>Ids keep their meaning until the profiler is restarted. So earlier chunks can name the stacks
 * of a chunk whose own table was never written.
 */
final class SessionIds {
  static final int UNKNOWN = -1;

  private static final int SLOTS_PER_STACK = 4;

  final Catalog catalog;

  /** Shared by the session's chunks, which decode one segment at a time. */
  final Cursor window = new Cursor();

  private final int depthLimit;

  /** By id, counted from one. The profiler's ids are slots of its table, so most fit in here. */
  private int[] nearStacks = {};

  private final LongIntHashMap farStacks = new LongIntHashMap();
  private final LongIntHashMap threads = new LongIntHashMap();

  SessionIds(Catalog catalog, int depthLimit) {
    this.catalog = catalog;
    this.depthLimit = depthLimit;
  }

  /** The catalog's node from which a stack of this depth grows. */
  int root(int depth) {
    return catalog.root(isAtDepthLimit(depth));
  }

  boolean isAtDepthLimit(int depth) {
    return depth >= depthLimit;
  }

  void expect(int count) {
    long slots = Math.min((long) SLOTS_PER_STACK * count, 1 << 26);
    if (slots > nearStacks.length) {
      nearStacks = Arrays.copyOf(nearStacks, (int) slots);
    }
    catalog.expect(count);
  }

  void defineStack(long id, int stack) {
    if (id >= 0 && id < nearStacks.length) {
      nearStacks[(int) id] = stack + 1;
    } else {
      farStacks.put(id, stack);
    }
  }

  int defineLostStack(long id) {
    int stack = catalog.lostStack(id);
    defineStack(id, stack);
    return stack;
  }

  /** The catalog's id, or {@link #UNKNOWN}. */
  int stack(long id) {
    int near = id >= 0 && id < nearStacks.length ? nearStacks[(int) id] : 0;
    return near > 0 ? near - 1 : farStacks.getOrDefault(id, UNKNOWN);
  }

  int defineThread(long id, @Nullable String name) {
    int thread = catalog.thread(id, name);
    threads.put(id, thread);
    return thread;
  }

  int thread(long id) {
    int thread = threads.getOrDefault(id, UNKNOWN);
    return thread != UNKNOWN ? thread : defineThread(id, null);
  }
}
