package com.example.shop;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.Deflater;

/** A small service: {@code Shop REQUESTS FAULT...}. Each fault stands for one pull request. */
public final class Shop {
  private static final List<Object> KEPT = Collections.synchronizedList(new ArrayList<>());
  private static List<String> faults;

  public static void main(String[] args) throws Exception {
    faults = List.of(args);
    KEPT.add(ByteBuffer.allocateDirect(4_000_000));
    ExecutorService pool = Executors.newFixedThreadPool(4);
    List<Future<?>> requests = new ArrayList<>();
    for (int i = 0; i < Integer.parseInt(args[0]); i++) {
      requests.add(pool.submit(() -> handle()));
    }
    for (Future<?> request : requests) {
      request.get();
    }
    pool.shutdown();
    sendBatch();
  }

  static Object handle() throws Exception {
    Thread.sleep(30);
    fillCache();
    if (faults.contains("reflection")) {
      Shop.class.getDeclaredMethod("dispatch").invoke(null);
    } else {
      exportOrders();
    }
    archiveOrders();
    if (faults.contains("audit")) {
      auditTrail();
    }
    if (faults.contains("churn")) {
      recompress();
    }
    return null;
  }

  /** Keeps 20,000 bytes a request. */
  static void fillCache() {
    KEPT.add(ByteBuffer.allocateDirect(20_000));
  }

  /** Keeps 25,000 bytes a request. */
  static void auditTrail() {
    KEPT.add(ByteBuffer.allocateDirect(25_000));
  }

  static void dispatch() {
    exportOrders();
  }

  static void exportOrders() {
    compress(faults.contains("export-leak"));
  }

  static void archiveOrders() {
    compress(faults.contains("archive-leak"));
  }

  static void recompress() {
    compress(false);
  }

  static void compress(boolean forget) {
    Deflater deflater = new Deflater();
    if (forget) {
      KEPT.add(deflater);
    } else {
      deflater.end();
    }
  }

  /** The same calls either way, but with "spike" all are open at once. */
  static void sendBatch() {
    List<Deflater> open = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      open.add(new Deflater());
      if (!faults.contains("spike")) {
        open.get(i).end();
      }
    }
    open.forEach(Deflater::end);
  }
}
