package com.example.planted;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Keeps 100 direct buffers of 65,536 bytes. */
public final class Buffers {
  private static final List<ByteBuffer> KEPT = new ArrayList<>();

  public static void main(String[] args) throws InterruptedException {
    for (int round = 0; round < 100; round++) {
      keep();
      Thread.sleep(10);
    }
  }

  static void keep() {
    KEPT.add(ByteBuffer.allocateDirect(65_536));
  }
}
