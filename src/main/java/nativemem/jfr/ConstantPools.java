package nativemem.jfr;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import com.carrotsearch.hppc.cursors.LongObjectCursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nativemem.profile.Method;
import org.jspecify.annotations.Nullable;

/** The stacks, methods and threads of one async-profiler chunk. */
final class ConstantPools {
  static final int MAX_BYTES = 1 << 30;
  static final String STACK_TRACE = "jdk.types.StackTrace";

  private static final int LINE_BITS = 24;
  private static final long MAX_LINE = (1 << LINE_BITS) - 1;
  private static final Method MISSING = new Method(Method.Kind.PSEUDO, "", "unknown", "");

  private final Metadata metadata;
  private final Map<String, LongObjectHashMap<Fields>> constants = new HashMap<>();
  // Stacks come before the methods that they name, so frames get a number first and a name later.
  private final LongIntHashMap frameNumbers = new LongIntHashMap();
  private final LongArrayList frameKeys = new LongArrayList();
  private final LongArrayList stackIds = new LongArrayList();
  private final List<int[]> stacks = new ArrayList<>();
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
      boolean holdsStacks = type.name().equals(STACK_TRACE);
      LongObjectHashMap<Fields> pool = pool(type.name());
      for (int left = cursor.count(); left > 0; left--) {
        long key = cursor.varint();
        if (holdsStacks) {
          stackIds.add(key);
          stacks.add(readStack(cursor));
        } else {
          pool.put(key, metadata.read(type, cursor));
        }
      }
    }
    if (cursor.position != cursor.limit) {
      throw new MalformedException("the constant pool does not fill its size");
    }
  }

  private int[] readStack(Cursor cursor) throws MalformedException {
    cursor.skip(1); // "truncated", which the profiler never sets
    int[] frames = new int[cursor.count()];
    for (int i = 0; i < frames.length; i++) {
      long method = cursor.uncheckedVarint();
      long line = cursor.uncheckedVarint();
      cursor.uncheckedVarint(); // bytecode index
      cursor.varint(); // frame type
      long key = method << LINE_BITS | (line >= 0 && line <= MAX_LINE ? line : 0);
      int number = frameNumbers.getOrDefault(key, -1);
      if (number < 0) {
        number = frameKeys.size();
        frameKeys.add(key);
        frameNumbers.put(key, number);
      }
      frames[i] = number;
    }
    return frames;
  }

  /** Defines what was read. Returns false if something names a constant that is not there. */
  boolean defineIn(SessionIds ids) {
    LongObjectHashMap<Method> methods = new LongObjectHashMap<>();
    int[] frames = new int[frameKeys.size()];
    for (int number = 0; number < frames.length; number++) {
      long key = frameKeys.get(number);
      Method method = methods.get(key >>> LINE_BITS);
      if (method == null) {
        method = method(key >>> LINE_BITS);
        methods.put(key >>> LINE_BITS, method);
      }
      frames[number] = ids.catalog.frame(method, (int) (key & MAX_LINE));
    }
    for (int i = 0; i < stacks.size(); i++) {
      ids.defineStack(stackIds.get(i), renumber(stacks.get(i), frames));
    }
    for (LongObjectCursor<Fields> thread : pool("java.lang.Thread")) {
      ids.defineThread(thread.key, thread.value.text("osName"));
    }
    return complete;
  }

  private static int[] renumber(int[] stack, int[] catalogIds) {
    for (int i = 0; i < stack.length; i++) {
      stack[i] = catalogIds[stack[i]];
    }
    return stack;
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
