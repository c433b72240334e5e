package nativemem.attribution.rules;

import nativemem.profile.Identified;
import org.jspecify.annotations.Nullable;

/**
 * Well-known things that hold native memory, and how each is released. Most specific first: a pool
 * or a library's object is built on the plainer calls below it.
 */
public enum Resource implements Identified {
  NETTY_POOL(
      Nature.POOL,
      "Netty's buffer pool",
      "*netty.buffer.PoolArena*, *netty.buffer.AdaptivePoolingAllocator*",
      "Netty's pool takes whole chunks, keeps them, and each is charged to its first user. If it keeps growing, look for a missing `release()` with `-Dio.netty.leakDetection.level=paranoid`."),
  ROCKSDB_BLOCK_CACHE(
      Nature.POOL,
      "RocksDB's block cache",
      """
      rocksdb::BlockFetcher::*, rocksdb::BlockCreateContext::*, rocksdb::lru_cache::*, rocksdb::LRUCacheShard::*
      rocksdb::clock_cache::*, rocksdb::TableCache::GetTableReader, rocksdb::BlockBasedTable::Open
      *rocksdb::BlockBasedTable::MaybeReadBlockAndLoadToCache*, *rocksdb::BlockBasedTable::RetrieveBlock*
      """,
      "It stops at its capacity (`LRUCache`), unless open iterators pin blocks. Compare `Cache.getUsage()` with that, and leave room for it under the container's limit."),
  ROCKSDB_MEMTABLE(
      Nature.POOL,
      "RocksDB's memtables",
      "rocksdb::MemTable::Add, rocksdb::MemTable::MemTable, rocksdb::ConcurrentArena::*, rocksdb::MemTableInserter::*",
      "They are flushed at `write_buffer_size`, for each column family. A `WriteBufferManager` caps them all."),
  SQLITE_PAGE_CACHE(
      Nature.POOL,
      "SQLite's page cache",
      "pcache1*, sqlite3Pcache*",
      "It stops at `PRAGMA cache_size` for each connection. An in-memory database keeps every page."),
  DUCKDB_BUFFERS(
      Nature.POOL,
      "DuckDB's buffer pool",
      "duckdb::StandardBufferManager::*, duckdb::BufferManager::*, duckdb::FileBuffer::*",
      "It stops at `memory_limit`, by default most of the machine's memory. Set that below the container's limit."),
  NIO_BUFFER_CACHE(
      Nature.POOL,
      "NIO's buffer cache",
      "sun.nio.ch.Util.getTemporary*, sun.nio.fs.NativeBuffers.*",
      "NIO caches a direct buffer per thread for I/O on heap buffers. `-Djdk.nio.maxCachedBufferSize` limits their size."),
  SERVER_BUFFER_POOL(
      Nature.POOL,
      "the server's buffer pool",
      """
      org.eclipse.jetty.io.*BufferPool*, io.undertow.server.DefaultByteBufferPool.*, org.xnio.ByteBufferSlicePool.*
      org.apache.tomcat.util.net.SocketBufferHandler.*, akka.io.DirectByteBufferPool.*
      org.apache.pekko.io.DirectByteBufferPool.*, org.eclipse.jetty.util.compression.*Pool.*
      """,
      "It grows with the number of requests in progress at once, up to the limit that the server is given."),
  JAR_INFLATERS(
      Nature.POOL,
      "the JDK's inflaters for jar files",
      """
      jdk.internal.loader.URLClassPath*, sun.net.www.protocol.jar.*, java.util.ServiceLoader*, java.util.ResourceBundle*
      org.springframework.boot.loader.*
      """,
      "The JDK keeps the inflaters of each open jar for reuse, as many as were in use at once."),
  NETTY_BUFFER(
      Nature.CLOSABLE,
      "Netty buffers",
      "*netty.buffer.Unpooled*",
      "An unpooled Netty buffer holds its memory until `release()` is called."),
  TLS_CONTEXT(
      Nature.PLAIN,
      "TLS contexts",
      """
      *netty.handler.ssl.SslContextBuilder.build, *netty.handler.ssl.ReferenceCountedOpenSsl*.<init>
      *tcnative.SSLContext.*, org.apache.tomcat.jni.SSLContext.*, SSL_CTX_new*, SSL_new
      """,
      "A native TLS context or engine lives until it is released or collected. Build one context and share it, or call `ReferenceCountUtil.release` on each."),
  DIRECT_BUFFER(
      Nature.COLLECTED,
      "direct buffers",
      "java.nio.DirectByteBuffer.<init>",
      "A direct buffer is freed only once the garbage collector finds it unreachable. These are either still referenced or waiting for a collection: a heap dump shows which, and what holds them."),
  JNA_MEMORY(
      Nature.COLLECTED,
      "JNA `Memory` objects",
      "com.sun.jna.Memory.<init>",
      "JNA's `Memory` is freed by `close()`, or else once the garbage collector finds it unreachable."),
  FFM_SEGMENT(
      Nature.PLAIN,
      "FFM segments",
      "jdk.internal.foreign.SegmentFactories.allocate*, jdk.internal.foreign.NativeMemorySegmentImpl.makeNativeSegment",
      "An FFM segment lives until its `Arena` is closed, so give each request a confined one. An automatic arena waits for the garbage collector, and the global one never frees."),
  DEFLATER(
      Nature.CLOSABLE,
      "`Deflater`s",
      "java.util.zip.Deflater.*, Java_java_util_zip_Deflater_*",
      "A `Deflater` holds its memory until `end()` is called, or until it is garbage collected. Closing a stream ends only a `Deflater` that the stream created."),
  INFLATER(
      Nature.CLOSABLE,
      "`Inflater`s",
      "java.util.zip.Inflater.*, Java_java_util_zip_Inflater_*",
      "An `Inflater` holds its memory until `end()` is called, or until it is garbage collected. Close every `GZIPInputStream`, `ZipFile`, `JarFile` and resource stream."),
  IMAGE_CODEC(
      Nature.CLOSABLE,
      "image readers or writers",
      "com.sun.imageio.plugins.jpeg.JPEGImageReader.*, com.sun.imageio.plugins.jpeg.JPEGImageWriter.*",
      "An `ImageReader` or `ImageWriter` holds its memory until `dispose()` is called, or until it is garbage collected."),
  DIRECTORY_STREAM(
      Nature.CLOSABLE,
      "directory streams",
      "sun.nio.fs.UnixFileSystemProvider.newDirectoryStream, sun.nio.fs.UnixNativeDispatcher.*opendir*",
      "`Files.list`, `walk`, `find` and `newDirectoryStream` hold a buffer and a file descriptor until the stream is closed. Use try-with-resources."),
  JDBC_STATEMENT(
      Nature.CLOSABLE,
      "JDBC statements",
      "org.sqlite.core.*.prepare*, org.duckdb.*.*prepare*",
      "A JDBC statement or result set holds native memory until `close()`, or until its connection closes, which a pooled one never does. Use try-with-resources."),
  ROCKSDB_OBJECT(
      Nature.CLOSABLE,
      "RocksDB objects",
      "org.rocksdb.*.<init>, org.rocksdb.*.newIterator*, org.rocksdb.*Iterator*, org.rocksdb.*WriteBatch*, org.rocksdb.*.getSnapshot, org.rocksdb.*.open*, org.rocksdb.*Transaction*",
      "RocksDB's iterators, options, batches and snapshots hold native memory until `close()`; the garbage collector never frees them."),
  ZSTD_CONTEXT(
      Nature.CLOSABLE,
      "zstd objects",
      "com.github.luben.zstd.*",
      "A zstd context, stream or dictionary holds its memory until `close()`."),
  JNI_COPY(
      Nature.PLAIN,
      "JNI copies",
      "jni_Get*ArrayElements, jni_GetString*Chars",
      "JNI copies this data, and frees the copy only in the matching `Release…` call."),
  JNI_REFERENCE(
      Nature.PLAIN,
      "JNI references",
      "jni_NewGlobalRef, jni_NewWeakGlobalRef",
      "A JNI global reference takes space until it is deleted."),
  THREAD(
      Nature.JVM_OBJECT,
      "threads",
      "",
      "Shut down the executor, timer or client that starts them, or share one."),
  CLASS_LOADER(
      Nature.JVM_OBJECT,
      "class loaders",
      "",
      "Reuse one loader, or `close()` the old one and drop every reference to it and to its classes.");

  /** What it means when memory of this kind stays. */
  public enum Nature {
    /** Shared and bounded. A block is charged to whoever needed it first. */
    POOL,
    /** Its user must release it, so leaving that to the collector is a fault. */
    CLOSABLE,
    /** Leaving it to the collector is normal. */
    COLLECTED,
    /** The JVM's own memory, for something that the application asked for and can count. */
    JVM_OBJECT,
    PLAIN
  }

  private static final Resource[] ALL = values();

  public final Nature nature;

  /** What to call it in a sentence. Here and in the hint, backticks mark code. */
  public final String noun;

  public final String hint;

  @SuppressWarnings("ImmutableEnumChecker") // Never changed once built.
  private final Globs functions;

  Resource(Nature nature, String noun, String functions, String hint) {
    this.nature = nature;
    this.noun = noun;
    this.functions = new Globs(functions);
    this.hint = hint;
  }

  /** Whether it is an object of the JDK's, which any library may make and pass on. */
  public boolean isJdkObject() {
    return this == DEFLATER || this == INFLATER || this == IMAGE_CODEC;
  }

  /** Whether this function gives it away. */
  public boolean isOn(String qualifiedName) {
    return functions.matches(qualifiedName);
  }

  public static @Nullable Resource of(String qualifiedName) {
    for (Resource resource : ALL) {
      if (resource.functions.matches(qualifiedName)) {
        return resource;
      }
    }
    return null;
  }
}
