package com.example.planted;

import static com.example.planted.Blocks.UNSAFE;

/** Keeps 64 bytes on each of many distinct stacks, and 1 MiB on one. Argument: how many stacks. */
public final class EveryPath {
  private static final int DEPTH = 18;

  public static void main(String[] args) {
    for (int path = Integer.parseInt(args[0]) - 1; path >= 0; path--) {
      descend(path, DEPTH);
    }
    keepLarge();
  }

  static void descend(int path, int depth) {
    if (depth == 0) {
      keepSmall();
    } else if (path % 2 == 0) {
      left(path / 2, depth - 1);
    } else {
      right(path / 2, depth - 1);
    }
  }

  static void left(int path, int depth) {
    descend(path, depth);
  }

  static void right(int path, int depth) {
    descend(path, depth);
  }

  static void keepSmall() {
    UNSAFE.allocateMemory(64);
  }

  static void keepLarge() {
    UNSAFE.allocateMemory(1 << 20);
  }
}
