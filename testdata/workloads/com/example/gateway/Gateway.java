package com.example.gateway;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.encoder.BrotliOutputStream;
import com.aayushatharva.brotli4j.encoder.Encoder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Compresses responses with Brotli on a thread pool. Every fifth stream is never closed. */
public final class Gateway {
  private static final byte[] BODY = "event: tick\n".repeat(500).getBytes();
  private static final Encoder.Parameters FAST = new Encoder.Parameters().setQuality(4).setWindow(16);

  public static void main(String[] args) throws Exception {
    Brotli4jLoader.ensureAvailability();
    ExecutorService pool = Executors.newFixedThreadPool(4);
    for (int request = 0; request < 200; request++) {
      boolean streaming = request % 5 == 0;
      pool.submit(() -> handle(streaming)).get();
      Thread.sleep(10);
    }
    pool.shutdown();
  }

  static Void handle(boolean streaming) throws IOException {
    if (streaming) {
      streamEvents();
    } else {
      sendPage();
    }
    return null;
  }

  static void streamEvents() throws IOException {
    OutputStream out = new BrotliOutputStream(OutputStream.nullOutputStream(), FAST);
    out.write(BODY);
    out.flush();
  }

  static void sendPage() throws IOException {
    try (OutputStream out = new BrotliOutputStream(OutputStream.nullOutputStream(), FAST)) {
      out.write(BODY);
    }
  }
}
