package bench;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;

/** A healthy RocksDB store that does a fixed number of writes, reads and scans, then exits. */
public class RocksStore {
  private static final int WORKERS = 4;
  private static final int OPERATIONS_PER_WORKER = 30_000;
  private static final int KEYS = 50_000;
  private static final int VALUE_BYTES = 512;
  private static final int ROWS_PER_SCAN = 20;

  // Small enough that this much work evicts blocks, flushes and compacts.
  private static final long BLOCK_CACHE_BYTES = 8 << 20;
  private static final long MEMTABLE_BYTES = 4 << 20;

  public static void main(String[] args) throws Exception {
    RocksDB.loadLibrary();
    Path folder = Files.createTempDirectory("rocks-store");
    try (Cache cache = new LRUCache(BLOCK_CACHE_BYTES);
        Options options = new Options()) {
      options
          .setCreateIfMissing(true)
          .setWriteBufferSize(MEMTABLE_BYTES)
          .setTableFormatConfig(new BlockBasedTableConfig().setBlockCache(cache));
      try (RocksDB db = RocksDB.open(options, folder.toString())) {
        load(db);
      }
    } finally {
      delete(folder);
    }
  }

  private static void load(RocksDB db) throws InterruptedException, ExecutionException {
    List<Callable<Void>> jobs =
        IntStream.range(0, WORKERS)
            .<Callable<Void>>mapToObj(seed -> () -> work(db, new Random(seed)))
            .toList();
    ExecutorService workers = Executors.newFixedThreadPool(WORKERS);
    try {
      for (Future<Void> done : workers.invokeAll(jobs)) {
        done.get();
      }
    } finally {
      workers.shutdown();
    }
  }

  private static Void work(RocksDB db, Random random)
      throws RocksDBException, InterruptedException {
    byte[] value = new byte[VALUE_BYTES];
    for (int operation = 0; operation < OPERATIONS_PER_WORKER; operation++) {
      byte[] key = ByteBuffer.allocate(Long.BYTES).putLong(random.nextInt(KEYS)).array();
      if (operation % 25 == 0) {
        scan(db, key);
        Thread.sleep(5);
      } else if (random.nextBoolean()) {
        random.nextBytes(value);
        db.put(key, value);
      } else {
        db.get(key);
      }
    }
    return null;
  }

  private static void scan(RocksDB db, byte[] from) {
    try (RocksIterator rows = db.newIterator()) {
      rows.seek(from);
      for (int row = 0; row < ROWS_PER_SCAN && rows.isValid(); row++) {
        rows.value();
        rows.next();
      }
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
