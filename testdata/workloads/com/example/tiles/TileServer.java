package com.example.tiles;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.lwjgl.system.MemoryUtil;

/** Renders tiles into LWJGL buffers on a thread pool, and never frees the 100 thumbnails. */
public final class TileServer {
  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    for (int tile = 0; tile < 100; tile++) {
      CompletableFuture.runAsync(TileServer::renderTile, pool)
          .thenRunAsync(TileServer::renderThumbnail, pool)
          .get();
      Thread.sleep(15);
    }
    pool.shutdown();
  }

  static void renderTile() {
    ByteBuffer pixels = MemoryUtil.memAlloc(1_000_000);
    MemoryUtil.memFree(pixels);
  }

  static void renderThumbnail() {
    MemoryUtil.memAlloc(60_000);
  }
}
