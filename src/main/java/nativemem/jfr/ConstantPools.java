package nativemem.jfr;

import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import com.carrotsearch.hppc.cursors.LongObjectCursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nativemem.ledger.Catalog;
import nativemem.profile.Method;
import org.jspecify.annotations.Nullable;

/** The stacks, methods and threads of one async-profiler chunk. */
final class ConstantPools {
  static final int MAX_BYTES = 1 << 30;
  static final String STACK_TRACE = "jdk.types.StackTrace";

  private static final int FRAME_FIELDS = 4;
  private static final int LINE_BITS = 24;
  private static final long MAX_LINE = (1 << LINE_BITS) - 1;
  private static final Method MISSING = new Method(Method.Kind.PSEUDO, "", "unknown", "");

  /** Stacks come before the methods that they name, so they are skipped and read last. */
  private record Skipped(Cursor cursor, int position, int count) {}

  private final Metadata metadata;
  private final Map<String, LongObjectHashMap<Fields>> constants = new HashMap<>();
  private final List<Skipped> stacks = new ArrayList<>();
  private final LongIntHashMap frameIds = new LongIntHashMap(1024, 0.5);
  private final LongObjectHashMap<Method> methods = new LongObjectHashMap<>();
  private int[] frames = new int[256];
  private boolean complete = true;

  ConstantPools(Metadata metadata) {
    this.metadata = metadata;
  }

  /** Reads one pool event, from just after its size. */
  void read(Cursor cursor) throws MalformedException {
    if (cursor.varint() != Metadata.POOL_EVENT_ID) {
      throw new MalformedException("the constant pool is missing");
    }
    cursor.varint(); // start time
    cursor.varint(); // duration
    cursor.varint(); // distance to the previous pool
    cursor.skip(1); // flags
    for (int pools = cursor.count(); pools > 0; pools--) {
      Metadata.Type type = metadata.type(cursor.varint());
      int count = cursor.count();
      if (type.name().equals(STACK_TRACE)) {
        stacks.add(new Skipped(cursor, cursor.position, count));
        for (; count > 0; count--) {
          cursor.varint();
          cursor.skipVarints((long) FRAME_FIELDS * depth(cursor));
        }
      }
      for (LongObjectHashMap<Fields> pool = pool(type.name()); count > 0; count--) {
        pool.put(cursor.varint(), metadata.read(type, cursor));
      }
    }
    if (cursor.position != cursor.limit) {
      throw new MalformedException("the constant pool does not fill its size");
    }
  }

  /** Defines the stacks. Returns false if something names a constant that is not there. */
  boolean defineIn(SessionIds ids) throws MalformedException {
    for (Skipped pool : stacks) {
      pool.cursor.position = pool.position;
      for (int left = pool.count; left > 0; left--) {
        defineStack(pool.cursor, ids);
      }
    }
    return complete;
  }

  LongObjectHashMap<String> threadNames() {
    LongObjectHashMap<String> names = new LongObjectHashMap<>();
    for (LongObjectCursor<Fields> thread : pool("java.lang.Thread")) {
      names.put(thread.key, thread.value.text("osName"));
    }
    return names;
  }

  private static int depth(Cursor cursor) throws MalformedException {
    cursor.skip(1); // "truncated", which the profiler never sets
    return cursor.count();
  }

  private void defineStack(Cursor cursor, SessionIds ids) throws MalformedException {
    long id = cursor.varint();
    int depth = depth(cursor);
    frames = depth > frames.length ? new int[depth] : frames;
    for (int at = 0; at < depth; at++) {
      long method = cursor.uncheckedVarint();
      long line = cursor.uncheckedVarint();
      cursor.uncheckedVarint(); // bytecode index
      cursor.varint(); // frame type
      long key = method << LINE_BITS | (line >= 0 && line <= MAX_LINE ? line : 0);
      int frame = frameIds.getOrDefault(key, -1);
      frames[at] = frame >= 0 ? frame : newFrame(key, ids.catalog);
    }
    ids.defineStack(id, frames, depth);
  }

  private int newFrame(long key, Catalog catalog) {
    Method method = methods.get(key >>> LINE_BITS);
    if (method == null) {
      method = method(key >>> LINE_BITS);
      methods.put(key >>> LINE_BITS, method);
    }
    int frame = catalog.frame(method, (int) (key & MAX_LINE));
    frameIds.put(key, frame);
    return frame;
  }

  private Method method(long key) {
    Fields method = constant("jdk.types.Method", key);
    if (method == null) {
      return MISSING;
    }
    Fields type =
        method.number("type") == 0 ? null : constant("java.lang.Class", method.number("type"));
    return Method.recorded(
        type == null ? "" : symbol(type, "name"),
        symbol(method, "name"),
        symbol(method, "descriptor"));
  }

  private String symbol(Fields owner, String field) {
    Fields symbol = constant("jdk.types.Symbol", owner.number(field));
    return symbol == null ? "" : symbol.text("string");
  }

  private @Nullable Fields constant(String type, long key) {
    Fields constant = pool(type).get(key);
    complete &= constant != null;
    return constant;
  }

  private LongObjectHashMap<Fields> pool(String type) {
    return constants.computeIfAbsent(type, unused -> new LongObjectHashMap<>());
  }
}
