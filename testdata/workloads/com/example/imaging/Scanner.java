package com.example.imaging;

import com.sun.jna.Library;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;

/** Calls C through JNA, and never frees the 100 strings of 50,000 bytes that C hands back. */
public final class Scanner {
  public interface C extends Library {
    C LIBRARY = Native.load("c", C.class);

    Pointer strdup(String text);
  }

  private static final String LABEL = "x".repeat(49_999);

  public static void main(String[] args) throws InterruptedException {
    for (int page = 0; page < 100; page++) {
      readPage();
      copyLabel();
      Thread.sleep(15);
    }
  }

  static void readPage() {
    try (Memory page = new Memory(1_000_000)) {
      page.setByte(0, (byte) 1);
    }
  }

  static void copyLabel() {
    C.LIBRARY.strdup(LABEL);
  }
}
