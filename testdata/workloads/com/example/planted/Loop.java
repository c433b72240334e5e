package com.example.planted;

import static com.example.planted.Blocks.UNSAFE;

/** A short regular loop. Takes its turns, then the sizes of a kept block and of a freed one. */
public final class Loop {
  public static void main(String[] args) {
    long kept = Long.parseLong(args[1]);
    long freed = Long.parseLong(args[2]);
    for (int turn = Integer.parseInt(args[0]); turn > 0; turn--) {
      keep(kept);
      borrow(freed);
    }
  }

  static void keep(long size) {
    UNSAFE.allocateMemory(size);
  }

  static void borrow(long size) {
    UNSAFE.freeMemory(UNSAFE.allocateMemory(size));
  }
}
