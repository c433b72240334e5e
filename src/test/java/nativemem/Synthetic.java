package nativemem;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes a one-chunk recording in async-profiler's layout, for stacks and orders of events that no
 * workload gives on demand. Its clock counts milliseconds, and events stay in the order given.
 *
 * <p>A stack is its frames, leaf first and separated by {@code " < "}: {@code pkg.Class#method:12}
 * for Java (the line, and a descriptor before it, are optional), {@code libfoo.so!symbol} for
 * native code, and anything else as the profiler writes stripped frames and markers.
 */
public final class Synthetic {
  public static final String HOOK = "libasyncProfiler.so!malloc_hook < ";

  /** The frames between malloc and Java code that calls {@code Unsafe.allocateMemory}. */
  public static final String UNSAFE =
      HOOK
          + "libjvm.so!os::malloc < libjvm.so!Unsafe_AllocateMemory0 < jdk.internal.misc.Unsafe#allocateMemory0 < jdk.internal.misc.Unsafe#allocateMemory:630 < ";

  private static final Pattern JAVA_FRAME =
      Pattern.compile("([^!]+)#([^(:]+)(\\(.*?)?(?::(\\d+))?");
  private static final int HEADER_BYTES = 68;
  private static final long START_EPOCH_NANOS = 1_700_000_000_000_000_000L;

  /** Name, then fields. A type after {@code @} is pooled, and one after {@code *} is an array. */
  private static final List<String> TYPES =
      List.of(
          "long",
          "int",
          "boolean",
          "java.lang.String",
          "java.lang.Thread osName=java.lang.String osThreadId=long",
          "jdk.types.Symbol string=java.lang.String",
          "java.lang.Class name=@jdk.types.Symbol",
          "jdk.types.Method type=@java.lang.Class name=@jdk.types.Symbol descriptor=@jdk.types.Symbol",
          "jdk.types.StackFrame method=@jdk.types.Method lineNumber=int bytecodeIndex=int type=int",
          "jdk.types.StackTrace truncated=boolean frames=*jdk.types.StackFrame",
          "jdk.ActiveSetting startTime=long name=java.lang.String value=java.lang.String",
          "jdk.NativeLibrary startTime=long name=java.lang.String baseAddress=long",
          "profiler.Malloc startTime=long eventThread=@java.lang.Thread stackTrace=@jdk.types.StackTrace address=long size=long",
          "profiler.Free startTime=long eventThread=@java.lang.Thread stackTrace=@jdk.types.StackTrace address=long");

  private final Map<String, String> settings =
      new TreeMap<>(Map.of("version", "4.6", "nativemem", "0"));
  private final Map<String, Map<List<Object>, Integer>> pools = new LinkedHashMap<>();
  private final Map<String, Integer> stacks = new HashMap<>();
  private final Map<String, Integer> metadataStrings = new LinkedHashMap<>();
  private final ByteArrayOutputStream events = new ByteArrayOutputStream();
  private final long durationMillis;
  private long startMillis;
  private long nextAddress = 1L << 40;
  private int thread;

  public Synthetic(long durationMillis) {
    this.durationMillis = durationMillis;
    on("main");
    // Every real process frees something; a recording with no free at all means `nofree`.
    free(0, -1);
  }

  /** Recordings with the same start are taken for copies of each other. */
  public Synthetic startingAt(long millis) {
    startMillis = millis;
    return this;
  }

  /** Makes it a later chunk of the recording that ends where it starts. */
  public Synthetic continuing() {
    settings.clear();
    return this;
  }

  public Synthetic setting(String name, Object value) {
    settings.put(name, value.toString());
    return this;
  }

  /** Lists a native library as loaded. */
  public Synthetic library(String path) {
    events.writeBytes(event(id("jdk.NativeLibrary"), 0, path, nextAddress++));
    return this;
  }

  /** Puts the following events on this thread. */
  public Synthetic on(String threadName) {
    thread = constant("java.lang.Thread", threadName, threadName.hashCode() & Integer.MAX_VALUE);
    return this;
  }

  public Synthetic malloc(long millis, long address, long size, String stack) {
    int stackId = stacks.computeIfAbsent(stack, this::stack);
    events.writeBytes(event(id("profiler.Malloc"), millis, thread, stackId, address, size));
    return this;
  }

  public Synthetic free(long millis, long address) {
    events.writeBytes(event(id("profiler.Free"), millis, thread, 0, address));
    return this;
  }

  /** A block that is never freed. */
  public Synthetic keep(long millis, long size, String stack) {
    return malloc(millis, nextAddress++, size, stack);
  }

  /** A block that lives from one time to another. */
  public Synthetic hold(long fromMillis, long toMillis, long size, String stack) {
    return malloc(fromMillis, nextAddress, size, stack).free(toMillis, nextAddress++);
  }

  public Path writeIn(Path folder) throws IOException {
    return Files.write(Files.createTempFile(folder, "synthetic", ".jfr"), bytes());
  }

  public byte[] bytes() {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    body.writeBytes(metadata());
    settings.forEach(
        (name, value) -> body.writeBytes(event(id("jdk.ActiveSetting"), 0, name, value)));
    body.writeBytes(events.toByteArray());
    int poolOffset = HEADER_BYTES + body.size();
    body.writeBytes(constantPools());
    int size = HEADER_BYTES + body.size();
    return ByteBuffer.allocate(size)
        .put(new byte[] {'F', 'L', 'R', 0, 0, 2, 0, 0})
        .putLong(size)
        .putLong(poolOffset)
        .putLong(HEADER_BYTES)
        .putLong(START_EPOCH_NANOS + startMillis * 1_000_000)
        .putLong(durationMillis * 1_000_000)
        .putLong(0) // the first tick
        .putLong(1000) // ticks per second
        .putInt(1) // numbers are varints
        .put(body.toByteArray())
        .array();
  }

  private int stack(String stack) {
    List<Object> frames = Arrays.stream(stack.split(" < ", -1)).map(this::frame).toList();
    return constant("jdk.types.StackTrace", 0, frames.size(), frames);
  }

  private Object frame(String frame) {
    Matcher java = JAVA_FRAME.matcher(frame);
    if (java.matches()) {
      String descriptor = Objects.requireNonNullElse(java.group(3), "()V");
      int line = java.group(4) == null ? 0 : Integer.parseInt(java.group(4));
      return List.of(
          method(java.group(1).replace('.', '/'), java.group(2), descriptor), line, 0, 0);
    }
    int mark = frame.indexOf('!');
    String library = frame.substring(0, Math.max(0, mark));
    return List.of(method(library, frame.substring(mark + 1), "()L;"), 0, 0, 0);
  }

  private int method(String type, String name, String descriptor) {
    return constant(
        "jdk.types.Method",
        constant("java.lang.Class", symbol(type)),
        symbol(name),
        symbol(descriptor));
  }

  private int symbol(String text) {
    return constant("jdk.types.Symbol", text);
  }

  private int constant(String type, Object... fields) {
    Map<List<Object>, Integer> pool = pools.computeIfAbsent(type, unused -> new LinkedHashMap<>());
    return pool.computeIfAbsent(List.of(fields), unused -> pool.size() + 1);
  }

  private byte[] constantPools() {
    List<Object> values = new ArrayList<>();
    pools.forEach(
        (type, pool) -> {
          values.add(List.of(id(type), pool.size()));
          pool.forEach((fields, key) -> values.add(List.of(key, fields)));
        });
    return event(1, 0, 0, 0, 1, pools.size(), values);
  }

  private byte[] metadata() {
    Object root =
        element(
            "root",
            List.of(),
            List.of(
                element("metadata", List.of(), TYPES.stream().map(this::type).toList()),
                element("region", List.of("locale", "en", "gmtOffset", "0"), List.of())));
    return event(0, 0, 0, 1, metadataStrings.size(), List.copyOf(metadataStrings.keySet()), root);
  }

  private Object type(String declaration) {
    List<String> words = List.of(declaration.split(" ", -1));
    String name = words.get(0);
    List<String> attributes =
        new ArrayList<>(List.of("name", name, "id", String.valueOf(id(name))));
    if (declaration.contains("startTime")) {
      attributes.addAll(List.of("superType", "jdk.jfr.Event"));
    } else if (name.endsWith("Symbol")) {
      attributes.addAll(List.of("simpleType", "true"));
    }
    return element("class", attributes, words.stream().skip(1).map(this::field).toList());
  }

  private Object field(String declaration) {
    String[] parts = declaration.split("=[@*]?", -1);
    List<String> attributes =
        new ArrayList<>(List.of("name", parts[0], "class", String.valueOf(id(parts[1]))));
    if (declaration.contains("@")) {
      attributes.addAll(List.of("constantPool", "true"));
    } else if (declaration.contains("*")) {
      attributes.addAll(List.of("dimension", "1"));
    }
    return element("field", attributes, List.of());
  }

  private Object element(String name, List<String> attributes, List<Object> children) {
    List<Integer> indexes = attributes.stream().map(this::metadataString).toList();
    return List.of(metadataString(name), indexes.size() / 2, indexes, children.size(), children);
  }

  private int metadataString(String text) {
    return metadataStrings.computeIfAbsent(text, unused -> metadataStrings.size());
  }

  /** Ids 0 and 1 belong to the metadata and pool events. */
  private static int id(String type) {
    int index = 0;
    while (!TYPES.get(index).equals(type) && !TYPES.get(index).startsWith(type + " ")) {
      index++;
    }
    return index + 2;
  }

  /** An event starts with its size, here always as a varint of four bytes. */
  private static byte[] event(Object... values) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(new byte[4]);
    write(Arrays.asList(values), out);
    byte[] event = out.toByteArray();
    for (int at = 0; at < 4; at++) {
      event[at] = (byte) (((event.length >> (7 * at)) & 0x7f) | (at < 3 ? 0x80 : 0));
    }
    return event;
  }

  private static void write(Object value, ByteArrayOutputStream out) {
    if (value instanceof List<?> values) {
      values.forEach(each -> write(each, out));
    } else if (value instanceof String text) {
      byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
      write(List.of(3, utf8.length), out);
      out.writeBytes(utf8);
    } else {
      long rest = ((Number) value).longValue();
      for (int length = 1; length < 9 && (rest >>> 7) != 0; length++, rest >>>= 7) {
        out.write((int) rest | 0x80);
      }
      out.write((int) rest);
    }
  }
}
