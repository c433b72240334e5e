package nativemem.jfr;

import java.io.IOException;
import java.util.Arrays;

/**
 * Some stacks of a constant pool, decoded just far enough to be compared: a key for each frame, and
 * a 64-bit digest of the way so far.
 */
final class StackBatch {
  private static final int STACKS = 512;
  private static final int FRAME_FIELDS = 4;
  private static final int MAX_FRAME_BYTES = FRAME_FIELDS * Cursor.MAX_VARINT_BYTES;

  /** Hundreds of times the depth that the profiler records by default. */
  private static final int MAX_DEPTH = 1 << 20;

  private static final int LINE_BITS = 24;
  private static final long MAX_LINE = (1 << LINE_BITS) - 1;

  int count;
  final long[] ids = new long[STACKS];

  /** By stack, and one more: where its frames begin in the two arrays below. */
  final int[] starts = new int[STACKS + 1];

  /** Root first. A key is the method and line as written or, with the sign bit, as decoded. */
  long[] keys = {};

  /** Of the way from the root to each frame. */
  long[] digests = {};

  static void skip(Cursor cursor) throws IOException {
    cursor.varint();
    cursor.skipVarints(FRAME_FIELDS * depth(cursor));
  }

  static long method(long decoded) {
    return decoded >>> LINE_BITS;
  }

  static int line(long decoded) {
    return (int) (decoded & MAX_LINE);
  }

  static long decode(long key, Cursor scratch) {
    return key >= 0 ? methodAndLine(scratch.on(key)) : key & Long.MAX_VALUE;
  }

  /** Reads up to this many stacks in place of those that it holds. */
  StackBatch read(Cursor cursor, int left, SessionIds session) throws IOException {
    for (count = 0; count < Math.min(left, STACKS) && starts[count] < MAX_DEPTH; count++) {
      ids[count] = cursor.varint();
      int from = starts[count];
      int to = from + depth(cursor);
      starts[count + 1] = to;
      if (to > keys.length) {
        keys = Arrays.copyOf(keys, 2 * to);
        digests = Arrays.copyOf(digests, 2 * to);
      }
      readKeys(cursor, from, to);
      digest(session.isAtDepthLimit(to - from) ? 2 : 1, from, to);
    }
    return this;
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

  private void readKeys(Cursor cursor, int from, int to) throws MalformedException {
    long[] into = keys;
    for (int at = to - 1; at >= from; at--) {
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

  private void digest(long seed, int from, int to) {
    long[] frames = keys;
    long[] into = digests;
    long digest = seed * 0x9E3779B97F4A7C15L;
    for (int at = from; at < to; at++) {
      digest = (digest + frames[at]) * 0x9E3779B97F4A7C15L;
      digest ^= digest >>> 29;
      into[at] = digest;
    }
  }
}
