package com.example.planted;

import static com.example.planted.Blocks.UNSAFE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Blocks far below and above a sampling interval, shuffled so that no site aliases with it. */
public final class Sizes {
  public static void main(String[] args) {
    List<Runnable> calls = new ArrayList<>();
    calls.addAll(Collections.nCopies(20_000, Sizes::keepSmall));
    calls.addAll(Collections.nCopies(2_000, Sizes::borrowMedium));
    calls.addAll(Collections.nCopies(50, Sizes::borrowLarge));
    Collections.shuffle(calls, new Random(1));
    calls.forEach(Runnable::run);
  }

  static void keepSmall() {
    UNSAFE.allocateMemory(1_000);
  }

  static void borrowMedium() {
    UNSAFE.freeMemory(UNSAFE.allocateMemory(20_000));
  }

  static void borrowLarge() {
    UNSAFE.freeMemory(UNSAFE.allocateMemory(1_000_000));
  }
}
