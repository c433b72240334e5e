package nativemem.jfr;

import com.carrotsearch.hppc.LongObjectHashMap;
import com.carrotsearch.hppc.cursors.LongObjectCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nativemem.profile.Method;
import org.jspecify.annotations.Nullable;

/** The stacks, methods and threads of one async-profiler chunk. */
final class ConstantPools {
  static final int MAX_BYTES = Integer.MAX_VALUE;
  static final String STACK_TRACE = "jdk.types.StackTrace";

  private static final Method MISSING = new Method(Method.Kind.PSEUDO, "", "unknown", "");

  /** Stacks come before the methods that they name, so they are skipped and read last. */
  private record Skipped(Cursor cursor, long offset, int count) {}

  private final Metadata metadata;
  private final Map<String, LongObjectHashMap<Fields>> constants = new HashMap<>();
  private final LongObjectHashMap<Fields> methodPool = pool("jdk.types.Method");
  private final LongObjectHashMap<Fields> classPool = pool("java.lang.Class");
  private final LongObjectHashMap<Fields> symbolPool = pool("jdk.types.Symbol");
  private final LongObjectHashMap<Method> methods = new LongObjectHashMap<>();
  private final List<Skipped> stacks = new ArrayList<>();
  private boolean complete = true;

  ConstantPools(Metadata metadata) {
    this.metadata = metadata;
  }

  /** Reads one pool event, from just after its size. */
  void read(Cursor cursor) throws IOException {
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
        stacks.add(new Skipped(cursor, cursor.offset(), count));
        for (; count > 0; count--) {
          StackBatch.skip(cursor);
        }
      }
      for (LongObjectHashMap<Fields> pool = pool(type.name()); count > 0; count--) {
        pool.put(cursor.varint(), metadata.read(type, cursor));
      }
    }
    if (cursor.remaining() != 0) {
      throw new MalformedException("the constant pool does not fill its size");
    }
  }

  /** Defines the stacks. Returns false if something names a constant that is not there. */
  boolean defineIn(SessionIds ids) throws IOException {
    StackPool pool = new StackPool(ids, this::method);
    for (Skipped skipped : stacks) {
      skipped.cursor.seek(skipped.offset);
      pool.define(skipped.cursor, skipped.count);
    }
    return complete;
  }

  List<Method> methods() {
    List<Method> all = new ArrayList<>(methodPool.size());
    methods.ensureCapacity(methodPool.size());
    // The map's own order changes from run to run, and functions are numbered in this one.
    long[] keys = methodPool.keys().toArray();
    Arrays.sort(keys);
    for (long key : keys) {
      all.add(method(key));
    }
    return all;
  }

  LongObjectHashMap<String> threadNames() {
    LongObjectHashMap<String> names = new LongObjectHashMap<>();
    for (LongObjectCursor<Fields> thread : pool("java.lang.Thread")) {
      names.put(thread.key, thread.value.text("osName"));
    }
    return names;
  }

  private Method method(long key) {
    Method method = methods.get(key);
    if (method == null) {
      Fields fields = constant(methodPool, key);
      method = fields == null ? MISSING : method(fields);
      methods.put(key, method);
    }
    return method;
  }

  private Method method(Fields method) {
    long classKey = method.number("type");
    Fields type = classKey == 0 ? null : constant(classPool, classKey);
    return Method.recorded(
        type == null ? "" : symbol(type, "name"),
        symbol(method, "name"),
        symbol(method, "descriptor"));
  }

  private String symbol(Fields owner, String field) {
    Fields symbol = constant(symbolPool, owner.number(field));
    return symbol == null ? "" : symbol.text("string");
  }

  private @Nullable Fields constant(LongObjectHashMap<Fields> pool, long key) {
    Fields constant = pool.get(key);
    complete &= constant != null;
    return constant;
  }

  private LongObjectHashMap<Fields> pool(String type) {
    return constants.computeIfAbsent(type, unused -> new LongObjectHashMap<>());
  }
}
