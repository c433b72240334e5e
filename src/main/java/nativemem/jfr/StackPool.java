package nativemem.jfr;

import com.carrotsearch.hppc.LongIntHashMap;
import java.io.IOException;
import nativemem.profile.Method;

/**
 * Adds the stacks of a constant pool to the catalog's tree.
 *
 * <p>A real application's stacks share nine tenths of their frames. So every few frames from the
 * root, a 64-bit digest of the way so far is noted with its node, and a later stack with the same
 * digest starts from there: its outer frames are never looked up.
 */
final class StackPool {
  /** Gives the method of a key. */
  interface Methods {
    Method of(long key);
  }

  private static final int FRAME_FIELDS = 4;
  private static final int MAX_FRAME_BYTES = FRAME_FIELDS * Cursor.MAX_VARINT_BYTES;

  /** Hundreds of times the depth that the profiler records by default. */
  private static final int MAX_DEPTH = 1 << 20;

  private static final int LINE_BITS = 24;
  private static final long MAX_LINE = (1 << LINE_BITS) - 1;
  private static final int SHORTCUT_SPACING = 8;

  private final SessionIds ids;
  private final Methods methods;
  private final LongIntHashMap frameIds = new LongIntHashMap(1024, 0.5);
  private final LongIntHashMap shortcuts = new LongIntHashMap(1024, 0.5);

  // Of the stack being read: a key for each frame from the root, and a digest at each shortcut. A
  // key is the method and line as they are written or, with the sign bit, as decoded.
  private long[] keys = {};
  private long[] digests = {};

  StackPool(SessionIds ids, Methods methods) {
    this.ids = ids;
    this.methods = methods;
  }

  static void skip(Cursor cursor) throws IOException {
    cursor.varint();
    cursor.skipVarints(FRAME_FIELDS * depth(cursor));
  }

  /** Leaves all the stack's frames in the cursor's window. */
  private static int depth(Cursor cursor) throws IOException {
    cursor.skip(1); // "truncated", which the profiler never sets
    int depth = cursor.count();
    if (depth > MAX_DEPTH) {
      throw new MalformedException("a stack is impossibly deep");
    }
    cursor.fetch(depth * MAX_FRAME_BYTES);
    return depth;
  }

  void define(Cursor cursor) throws IOException {
    long id = cursor.varint();
    int depth = depth(cursor);
    if (depth == 0) {
      ids.defineStack(id, ids.catalog.lostStack(0));
      return;
    }
    readKeys(cursor, depth);
    int node = ids.root(depth);
    int shortcut = digest(node, depth);
    int known = 0;
    while (shortcut > 0 && (known = shortcuts.get(digests[shortcut])) == 0) {
      shortcut--;
    }
    ids.defineStack(
        id,
        ids.catalog.stack(
            descend(shortcut > 0 ? known : node, shortcut * SHORTCUT_SPACING, depth)));
  }

  private void readKeys(Cursor cursor, int depth) throws MalformedException {
    if (depth > keys.length) {
      keys = new long[2 * depth];
      digests = new long[keys.length / SHORTCUT_SPACING + 1];
    }
    long[] into = keys;
    for (int at = depth - 1; at >= 0; at--) {
      long key = cursor.twoOfFourVarints();
      into[at] = key >= 0 ? key : longFrame(cursor);
      cursor.check();
    }
  }

  private static long longFrame(Cursor cursor) {
    long key = methodAndLine(cursor) | Long.MIN_VALUE;
    cursor.uncheckedVarint(); // bytecode index
    cursor.uncheckedVarint(); // frame type
    return key;
  }

  private static long methodAndLine(Cursor cursor) {
    long method = cursor.uncheckedVarint();
    long line = cursor.uncheckedVarint();
    return method << LINE_BITS | (line >= 0 && line <= MAX_LINE ? line : 0);
  }

  /** Returns the number of the innermost shortcut that the stack could take. */
  private int digest(int root, int depth) {
    int last = depth / SHORTCUT_SPACING;
    long digest = root + 1L;
    for (int at = 0; at < last * SHORTCUT_SPACING; at++) {
      digest = (digest + keys[at]) * 0x9E3779B97F4A7C15L;
      digest ^= digest >>> 29;
      digests[at / SHORTCUT_SPACING + 1] = digest;
    }
    return last;
  }

  private int descend(int start, int from, int depth) {
    int node = start;
    for (int at = from; at < depth; ) {
      int frame = frameIds.getOrDefault(keys[at], -1);
      node = ids.catalog.node(node, frame >= 0 ? frame : newFrame(keys[at]));
      if (++at % SHORTCUT_SPACING == 0) {
        shortcuts.put(digests[at / SHORTCUT_SPACING], node);
      }
    }
    return node;
  }

  private int newFrame(long key) {
    long decoded = key >= 0 ? methodAndLine(Cursor.on(key)) : key & Long.MAX_VALUE;
    int frame = ids.catalog.frame(methods.of(decoded >>> LINE_BITS), (int) (decoded & MAX_LINE));
    frameIds.put(key, frame);
    return frame;
  }
}
