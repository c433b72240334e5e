package com.example.planted;

import java.lang.foreign.Arena;

/** Leaves 100 arenas of 80,000 bytes open, and closes 100 larger ones. Needs JDK 22 or later. */
public final class Arenas {
  public static void main(String[] args) throws InterruptedException {
    for (int round = 0; round < 100; round++) {
      leaveOpen();
      close();
      Thread.sleep(10);
    }
  }

  static void leaveOpen() {
    Arena.ofShared().allocate(80_000);
  }

  static void close() {
    try (Arena arena = Arena.ofConfined()) {
      arena.allocate(400_000);
    }
  }
}
