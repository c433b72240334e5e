package com.example.growth;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.zip.GZIPOutputStream;
import sun.misc.Unsafe;

/**
 * A service that does healthy work and grows in one way. Arguments: the way, the number of steps,
 * and a scratch folder. It prints "ready", waits for a line, takes a step every 25 ms, prints
 * "done", and ends when its input does. It runs on JDK 8.
 */
public final class Service {
  private static final int MIB = 1 << 20;
  private static final List<Object> KEPT = new ArrayList<>();
  private static long lastSummary;
  private static byte[] rules;
  private static Unsafe unsafe;
  private static volatile Object garbage;

  public static void main(String[] arguments) throws Exception {
    Field field = Unsafe.class.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    unsafe = (Unsafe) field.get(null);
    compress();
    System.out.println("ready");
    System.in.read();
    for (int step = 0; step < Integer.parseInt(arguments[1]); step++) {
      compress();
      grow(arguments[0], step, Paths.get(arguments[2]));
      Thread.sleep(25);
    }
    System.out.println("done");
    while (System.in.read() >= 0) {}
  }

  private static void grow(String way, int step, Path scratch) throws Exception {
    switch (way) {
      case "malloc":
        cacheThumbnails();
        break;
      case "large-blocks":
        touched(MIB);
        break;
      case "untouched":
        unsafe.allocateMemory(4 * MIB);
        break;
      case "threads":
        for (int each = 0; each < 2; each++) {
          notifyCustomer();
        }
        break;
      case "class-loaders":
        for (int each = 0; each < 40; each++) {
          reloadRules();
        }
        if (step % 25 == 0) {
          System.gc(); // As a service's heap gets collected now and then, and with it any garbage loader.
        }
        break;
      case "uncollected-loaders":
        for (int each = 0; each < 40; each++) {
          reloadRules();
        }
        break;
      case "mapped-files":
        openSegment(scratch.resolve("segment-" + step + ".dat"));
        break;
      case "allocator":
        handleLargerBatch(step);
        break;
      case "java-heap":
        for (int each = 0; each < 64; each++) {
          KEPT.add(new byte[MIB / 64]);
        }
        break;
      case "large-garbage":
        garbage = new byte[3 * MIB];
        break;
      case "nothing":
        for (int each = 0; each < 64; each++) {
          garbage = new byte[MIB / 64];
        }
        break;
      default:
        throw new IllegalArgumentException(way);
    }
  }

  private static void compress() throws IOException {
    try (OutputStream out = new GZIPOutputStream(new java.io.ByteArrayOutputStream())) {
      out.write(new byte[4000]);
    }
  }

  private static long touched(int bytes) {
    long block = unsafe.allocateMemory(bytes);
    unsafe.setMemory(block, bytes, (byte) 1);
    return block;
  }

  /** 1 MiB a step. */
  private static void cacheThumbnails() {
    for (int each = 0; each < 32; each++) {
      touched(MIB / 32);
    }
  }

  /** Each thread touches at least 256 KiB of its stack: a frame here takes over 32 bytes. */
  private static void notifyCustomer() throws InterruptedException {
    CountDownLatch deep = new CountDownLatch(1);
    Thread thread = new Thread(null, () -> descend(8192, deep), "notifier", 2 * MIB);
    thread.setDaemon(true);
    thread.start();
    deep.await();
  }

  private static int descend(int depth, CountDownLatch deep) {
    if (depth > 0) {
      return depth + descend(depth - 1, deep);
    }
    deep.countDown();
    try {
      Thread.sleep(Long.MAX_VALUE);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return 0;
  }

  private static void reloadRules() throws IOException {
    if (rules == null) {
      try (InputStream in = Service.class.getResourceAsStream("Service.class")) {
        rules = new byte[in.available()];
        new java.io.DataInputStream(in).readFully(rules);
      }
    }
    KEPT.add(
        new ClassLoader(null) {
          final Class<?> loaded = defineClass(null, rules, 0, rules.length);
        });
  }

  /** 1 MiB a step. */
  private static void openSegment(Path file) throws IOException {
    try (FileChannel channel =
        FileChannel.open(
            file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      MappedByteBuffer segment = channel.map(FileChannel.MapMode.READ_WRITE, 0, MIB);
      for (int at = 0; at < MIB; at += 4096) {
        segment.put(at, (byte) 1);
      }
      KEPT.add(segment);
    }
    Files.delete(file);
  }

  /**
   * 1 MiB a step, all freed. The only live block is one small one, which moves above each batch so
   * that glibc cannot return the pages below it.
   */
  private static void handleLargerBatch(int step) {
    long[] batch = new long[16 * (step + 1)];
    for (int each = 0; each < batch.length; each++) {
      batch[each] = unsafe.allocateMemory(MIB / 16);
      for (int at = 0; at < MIB / 16; at += 4096) {
        unsafe.putByte(batch[each] + at, (byte) 1);
      }
    }
    long summary = unsafe.allocateMemory(MIB / 16);
    if (step > 0) {
      unsafe.freeMemory(lastSummary);
    }
    lastSummary = summary;
    for (long block : batch) {
      unsafe.freeMemory(block);
    }
  }
}
