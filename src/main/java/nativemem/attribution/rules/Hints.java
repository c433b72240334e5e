package nativemem.attribution.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What well-known sites need in order to release their memory. None of these says "leak". */
public final class Hints {
  private record Hint(Globs functions, String text) {
    Hint(String functions, String text) {
      this(new Globs(functions), text);
    }
  }

  /** Most specific first: a pool or an arena is built on the plainer calls below it. */
  private static final List<Hint> TABLE =
      List.of(
          new Hint(
              "*netty.buffer.PoolArena*, *netty.buffer.AdaptivePoolingAllocator*",
              "Netty's pool takes whole chunks, keeps them, and each is charged to its first user. If it keeps growing, look for a missing `release()` with `-Dio.netty.leakDetection.level=paranoid`."),
          new Hint(
              "*netty.buffer.Unpooled*",
              "An unpooled Netty buffer holds its memory until `release()` is called."),
          new Hint(
              "sun.nio.ch.Util.getTemporaryDirectBuffer",
              "NIO caches a direct buffer per thread for I/O on heap buffers. `-Djdk.nio.maxCachedBufferSize` limits their size."),
          new Hint(
              "java.nio.DirectByteBuffer.<init>",
              "A direct buffer is freed only once the garbage collector finds it unreachable. These are either still referenced or waiting for a collection; `-XX:MaxDirectMemorySize` caps them."),
          new Hint(
              "jdk.internal.foreign.SegmentFactories.allocate*, jdk.internal.foreign.NativeMemorySegmentImpl.makeNativeSegment",
              "An FFM segment lives until its `Arena` is closed. An automatic arena waits for the garbage collector, and the global one never frees."),
          new Hint(
              "java.util.zip.Deflater.*, Java_java_util_zip_Deflater_*",
              "A `Deflater` holds its memory until `end()` is called, or until it is garbage collected. Closing a stream ends only a `Deflater` that the stream created."),
          new Hint(
              "java.util.zip.Inflater.*, Java_java_util_zip_Inflater_*",
              "An `Inflater` holds its memory until `end()` is called, or until it is garbage collected. Close every `GZIPInputStream`, `ZipFile` and resource stream."),
          new Hint(
              "org.rocksdb.*",
              "RocksDB objects hold native memory until `close()`. An open database also keeps memtables and a block cache."),
          new Hint(
              "com.github.luben.zstd.*",
              "A zstd context or stream holds its memory until `close()`."),
          new Hint(
              "jni_Get*ArrayElements, jni_GetString*Chars",
              "JNI copies this data, and frees the copy only in the matching `Release…` call."),
          new Hint(
              "jni_NewGlobalRef, jni_NewWeakGlobalRef",
              "A JNI global reference takes space until it is deleted."));

  private Hints() {}

  /**
   * The hint for a stack with these functions, by qualified name, between its leaf and its site.
   */
  public static @Nullable String of(List<String> functions) {
    for (Hint hint : TABLE) {
      for (String function : functions) {
        if (hint.functions.matches(function)) {
          return hint.text;
        }
      }
    }
    return null;
  }
}
