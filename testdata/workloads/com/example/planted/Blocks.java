package com.example.planted;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** Blocks of an exact size, straight from malloc. Unsafe rounds sizes up to a multiple of 8. */
final class Blocks {
  static final Unsafe UNSAFE = unsafe();

  private Blocks() {}

  private static Unsafe unsafe() {
    try {
      Field field = Unsafe.class.getDeclaredField("theUnsafe");
      field.setAccessible(true);
      Unsafe unsafe = (Unsafe) field.get(null);
      // Newer JDKs load classes and print a warning on first use. Keep that out of the workloads.
      unsafe.freeMemory(unsafe.allocateMemory(8));
      return unsafe;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
