package com.example.planted;

import static com.example.planted.Blocks.UNSAFE;

/** Each round keeps 10,000 bytes, and takes and returns 50,000. Argument: the number of rounds. */
public final class Steady {
  public static void main(String[] args) throws InterruptedException {
    for (int round = Integer.parseInt(args[0]); round > 0; round--) {
      keep();
      borrow();
      Thread.sleep(2);
    }
  }

  static void keep() {
    UNSAFE.allocateMemory(10_000);
  }

  static void borrow() {
    UNSAFE.freeMemory(UNSAFE.allocateMemory(50_000));
  }
}
