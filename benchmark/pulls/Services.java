package com.example.trial;

import java.awt.image.BufferedImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import javax.net.ssl.SSLEngine;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.util.ReferenceCountUtil;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import java.util.concurrent.Semaphore;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import org.rocksdb.Transaction;
import org.rocksdb.TransactionDB;
import org.rocksdb.TransactionDBOptions;
import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.encoder.BrotliOutputStream;
import com.aayushatharva.brotli4j.encoder.Encoder;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStream;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.duckdb.DuckDBConnection;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * Small services on real libraries, each with four threads and a busy garbage collector. They exit
 * with their databases and pools open. Arguments: the service, the method that is to leak (or
 * "none"), and a scratch folder.
 */
public final class Services {
  private static final Queue<Object> KEPT = new ConcurrentLinkedQueue<>();
  private static volatile Object garbage;
  private static String fault;
  private static Path scratch;

  interface Request {
    void handle(int number) throws Exception;
  }

  public static void main(String[] arguments) throws Exception {
    fault = arguments[1];
    scratch = Path.of(arguments[2]);
    switch (arguments[0]) {
      case "zstd" -> serve(400, n -> unpack(n, pack(n)));
      case "brotli" -> {
        Brotli4jLoader.ensureAvailability();
        serve(300, Services::encodePage);
      }
      case "gzip" -> serve(600, Services::archive);
      case "netty" -> serve(2000, Services::forward);
      case "nio" -> serve(1500, Services::upload);
      case "rocksdb" -> rocksdb();
      case "sqlite" -> sqlite();
      case "duckdb" -> duckdb();
      case "images" -> serve(200, Services::resize);
      case "tls" -> tls();
      case "jna" -> serve(1500, Services::callC);
      case "elastic" -> elastic();
      case "ledger" -> ledger();
      default -> Bindings.run(arguments[0]);
    }
    System.exit(0);
  }

  static void serve(int requests, Request request) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    List<Callable<Object>> tasks = new ArrayList<>();
    for (int n = 0; n < requests; n++) {
      int number = n;
      tasks.add(
          () -> {
            request.handle(number);
            garbage = new byte[150_000];
            Thread.sleep(1);
            return null;
          });
    }
    for (Future<Object> done : pool.invokeAll(tasks)) {
      done.get();
    }
  }

  /** Whether this method is the one that leaks, on one request in so many. */
  static boolean leaks(String method, int number, int every) {
    return fault.equals(method) && number % every == 1 % every;
  }

  static byte[] payload(int number) {
    Random random = new Random(number);
    byte[] bytes = new byte[2000 + random.nextInt(14_000)];
    for (int at = 0; at < bytes.length; at += 4) {
      bytes[at] = (byte) random.nextInt(64);
    }
    return bytes;
  }

  private static byte[] pack(int number) throws Exception {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    ZstdOutputStream out = new ZstdOutputStream(packed, 1);
    out.setCloseFrameOnFlush(true).write(payload(number));
    out.flush();
    if (!leaks("pack", number, 10)) {
      out.close();
    }
    return packed.toByteArray();
  }

  private static void unpack(int number, byte[] packed) throws Exception {
    InputStream in = new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(packed));
    in.readNBytes(1000);
    if (!leaks("unpack", number, 25)) {
      in.close();
    }
  }

  private static void encodePage(int number) throws Exception {
    OutputStream out =
        new BrotliOutputStream(new ByteArrayOutputStream(), new Encoder.Parameters().setQuality(4));
    out.write(payload(number));
    out.flush();
    if (!leaks("encodePage", number, 15)) {
      out.close();
    }
  }

  private static void archive(int number) throws Exception {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(payload(number));
    }
    readHeader(number, packed.toByteArray());
    if (number % 3 == 0) {
      thumbnail(number);
    }
    if (number % 20 == 1) {
      listFolder(number);
      notifyUser(number);
    }
  }

  private static void readHeader(int number, byte[] packed) throws Exception {
    InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed));
    in.readNBytes(100);
    if (!leaks("readHeader", number, 2)) {
      in.close();
    }
  }

  private static void thumbnail(int number) throws Exception {
    Deflater deflater = new Deflater(1);
    try (OutputStream out = new DeflaterOutputStream(new ByteArrayOutputStream(), deflater)) {
      out.write(payload(number));
    }
    if (!leaks("thumbnail", number, 1)) {
      deflater.end();
    }
  }

  private static void listFolder(int number) throws Exception {
    Stream<Path> files = Files.list(scratch);
    garbage = files.findAny();
    if (!leaks("listFolder", number, 1)) {
      files.close();
    }
  }

  private static void notifyUser(int number) throws Exception {
    ExecutorService mailer = Executors.newFixedThreadPool(1);
    mailer.submit(() -> payload(number)).get();
    if (!leaks("notifyUser", number, 1)) {
      mailer.shutdown();
    }
  }

  private static void forward(int number) {
    ByteBuf body = PooledByteBufAllocator.DEFAULT.directBuffer(32_768).writeBytes(payload(number));
    frame(number, body);
    if (!leaks("forward", number, 1)) {
      body.release();
    }
  }

  private static void frame(int number, ByteBuf body) {
    ByteBuf framed = Unpooled.directBuffer(20_000).writeBytes(body);
    if (!leaks("frame", number, 8)) {
      framed.release();
    }
  }

  private static void upload(int number) {
    ByteBuffer buffer = ByteBuffer.allocateDirect(48_000).put(payload(number));
    if (leaks("upload", number, 12)) {
      KEPT.add(buffer);
    }
  }

  private static void rocksdb() throws Exception {
    RocksDB.loadLibrary();
    Options options =
        new Options()
            .setCreateIfMissing(true)
            .setWriteBufferSize(2 << 20)
            .setTableFormatConfig(new BlockBasedTableConfig().setBlockCache(new LRUCache(3 << 20)));
    RocksDB db = RocksDB.open(options, scratch.resolve("db").toString());
    WriteOptions writes = new WriteOptions().setDisableWAL(true);
    serve(
        1500,
        n -> {
          store(n, db, writes);
          db.get(("key" + n / 2).getBytes());
          history(n, db);
        });
  }

  private static void store(int number, RocksDB db, WriteOptions writes) throws Exception {
    WriteBatch batch = new WriteBatch();
    batch.put(("key" + number).getBytes(), payload(number));
    db.write(writes, batch);
    if (!leaks("store", number, 4)) {
      batch.close();
    }
  }

  private static void history(int number, RocksDB db) {
    RocksIterator rows = db.newIterator();
    rows.seek(("key" + number / 3).getBytes());
    if (!leaks("history", number, 2)) {
      rows.close();
    }
  }

  private static void sqlite() throws Exception {
    ThreadLocal<Connection> connections = new ThreadLocal<>();
    serve(
        1200,
        n -> {
          if (connections.get() == null) {
            connections.set(DriverManager.getConnection("jdbc:sqlite::memory:"));
            try (Statement create = connections.get().createStatement()) {
              create.execute("create table orders(id integer primary key, note blob)");
            }
          }
          insertOrder(n, connections.get());
          if (n % 10 == 1) {
            validate(n);
          }
        });
  }

  private static void insertOrder(int number, Connection connection) throws Exception {
    PreparedStatement insert = connection.prepareStatement("replace into orders values(?, ?)");
    insert.setInt(1, number % 60);
    insert.setBytes(2, payload(number));
    insert.executeUpdate();
    if (!leaks("insertOrder", number, 3)) {
      insert.close();
    }
  }

  private static void validate(int number) throws Exception {
    Connection trial = DriverManager.getConnection("jdbc:sqlite::memory:");
    try (Statement create = trial.createStatement()) {
      create.execute("create table t(a, b)");
    }
    if (!leaks("validate", number, 1)) {
      trial.close();
    }
  }

  private static void duckdb() throws Exception {
    DuckDBConnection db = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
    try (Statement create = db.createStatement()) {
      create.execute("create table sales as select range id, range % 7 shop from range(5000)");
    }
    serve(120, n -> report(n, db));
  }

  private static void report(int number, DuckDBConnection db) throws Exception {
    Connection connection = db.duplicate();
    Statement query = connection.createStatement();
    ResultSet rows = query.executeQuery("select id, shop from sales where shop = " + number % 7);
    rows.next();
    if (leaks("report", number, 2)) {
      KEPT.add(rows);
    } else {
      query.close();
      connection.close();
    }
  }

  private static void resize(int number) throws Exception {
    ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(jpeg)) {
      writer.setOutput(out);
      writer.write(new BufferedImage(64 + number, 64, BufferedImage.TYPE_3BYTE_BGR));
    }
    writer.dispose();
    ImageReader reader = ImageIO.getImageReadersByFormatName("jpeg").next();
    reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(jpeg.toByteArray())));
    reader.getWidth(0);
    if (leaks("resize", number, 1)) {
      KEPT.add(reader);
    } else {
      reader.dispose();
    }
  }

  private static void tls() throws Exception {
    SslContext context =
        SslContextBuilder.forClient()
            .sslProvider(SslProvider.OPENSSL_REFCNT)
            .trustManager(InsecureTrustManagerFactory.INSTANCE)
            .build();
    serve(500, n -> connect(n, context));
  }

  private static void connect(int number, SslContext context) throws Exception {
    SSLEngine engine = context.newEngine(PooledByteBufAllocator.DEFAULT);
    engine.wrap(ByteBuffer.allocate(0), ByteBuffer.allocate(20_000));
    if (!leaks("connect", number, 4)) {
      ReferenceCountUtil.release(engine);
    }
  }

  private static void callC(int number) {
    new Memory(30_000).clear();
    long copy = Native.malloc(payload(number).length);
    if (!leaks("callC", number, 3)) {
      Native.free(copy);
    }
  }

  /** Runs for a time, on as many threads as the load needs, and has a leak in every version. */
  private static void elastic() throws Exception {
    ExecutorService pool = Executors.newCachedThreadPool();
    ThreadLocal<ZstdCompressCtx> contexts = ThreadLocal.withInitial(ZstdCompressCtx::new);
    Semaphore admitted = new Semaphore(12);
    long end = System.nanoTime() + 700_000_000L;
    for (int n = 0; System.nanoTime() < end; n++) {
      int number = n;
      admitted.acquire();
      pool.execute(
          () -> {
            audit(number, contexts.get().compress(payload(number)));
            garbage = new byte[150_000];
            KEPT.add(ByteBuffer.allocateDirect(4000));
            admitted.release();
          });
      Thread.sleep(1);
    }
  }

  private static void audit(int number, byte[] packed) {
    ZstdDecompressCtx context = new ZstdDecompressCtx();
    context.decompress(packed, 16_000);
    if (!leaks("audit", number, 10)) {
      context.close();
    }
  }

  /** Transactions on a small write buffer, so that it exits amid flushes and compactions. */
  private static void ledger() throws Exception {
    RocksDB.loadLibrary();
    Options options =
        new Options().setCreateIfMissing(true).setWriteBufferSize(400_000).setMaxBackgroundJobs(4);
    TransactionDB db =
        TransactionDB.open(options, new TransactionDBOptions(), scratch.resolve("db").toString());
    WriteOptions writes = new WriteOptions().setDisableWAL(true);
    serve(1200, n -> transfer(n, db, writes));
  }

  private static void transfer(int number, TransactionDB db, WriteOptions writes) throws Exception {
    Transaction transaction = db.beginTransaction(writes);
    transaction.put(("key" + number * 7919 % 5000).getBytes(), payload(number));
    transaction.commit();
    db.get(("key" + number).getBytes());
    if (!leaks("transfer", number, 3)) {
      transaction.close();
    }
  }
}
