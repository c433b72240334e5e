package com.example.planted;

import static com.example.planted.Blocks.UNSAFE;

import java.util.ArrayDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** One method for each way in which live bytes can move, over 200 rounds of 20 ms. */
public final class Shapes {
  private static final ArrayDeque<Long> BATCH = new ArrayDeque<>();

  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(3);
    setUp();
    for (int round = 0; round < 200; round++) {
      pool.submit(Shapes::grow).get();
      churn();
      fillAndFlush(round);
      if (round < 80) {
        warmCache();
      }
      if (round == 100) {
        spike();
      }
      Thread.sleep(20);
    }
    descend(5);
    pool.shutdown();
  }

  static void setUp() {
    UNSAFE.allocateMemory(8_000_000);
  }

  static void grow() {
    UNSAFE.allocateMemory(20_000);
  }

  static void churn() {
    UNSAFE.freeMemory(UNSAFE.allocateMemory(1_000_000));
  }

  static void fillAndFlush(int round) {
    while (round % 40 == 0 && !BATCH.isEmpty()) {
      UNSAFE.freeMemory(BATCH.pop());
    }
    BATCH.add(UNSAFE.allocateMemory(50_000));
  }

  static void warmCache() {
    UNSAFE.allocateMemory(40_000);
  }

  static void spike() {
    UNSAFE.freeMemory(UNSAFE.allocateMemory(100_000_000));
  }

  static void descend(int depth) {
    if (depth > 0) {
      descend(depth - 1);
    } else {
      UNSAFE.allocateMemory(1_000_000);
    }
  }
}
