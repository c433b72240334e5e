import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.Deflater;
import one.profiler.AsyncProfiler;
import sun.misc.Unsafe;

/** Workloads that each stress one dimension of a recording: {@code Shapes SHAPE COUNT}. */
public final class Shapes {
  private static final Unsafe UNSAFE = unsafe();
  private static final List<Deflater> FORGOTTEN = new ArrayList<>();

  public static void main(String[] args) throws InterruptedException, IOException {
    int count = Integer.parseInt(args[1]);
    switch (args[0]) {
      case "service" -> inThreads(4, () -> serve(count / 4));
      case "threads" -> inThreads(400, () -> takeTurns(count / 400));
      case "live" -> inThreads(2, () -> hoard(count / 2));
      case "stacks" -> inThreads(1, () -> walkEveryPath(count, 0));
      case "deep" -> inThreads(1, () -> walkEveryPath(count, 2000));
      case "chunks" -> switchChunks(count);
      case "zip" -> compress(count);
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  /** Requests that churn through a window of live blocks, from a few dozen stacks. */
  private static void serve(int calls) {
    SplittableRandom random = new SplittableRandom(calls);
    long[] window = new long[5000];
    for (int call = 0; call < calls; call++) {
      int slot = random.nextInt(window.length);
      UNSAFE.freeMemory(window[slot]);
      window[slot] = descend(random.nextInt(32), 5, 16 + random.nextInt(4000));
    }
  }

  private static void takeTurns(int calls) {
    for (int call = 0; call < calls; call++) {
      UNSAFE.freeMemory(descend(call, 3, 64));
      Thread.yield();
    }
  }

  private static void hoard(int blocks) {
    for (int block = 0; block < blocks; block++) {
      descend(block, 3, 24);
    }
  }

  private static void walkEveryPath(int paths, int padding) {
    if (padding > 0) {
      walkEveryPath(paths, padding - 1);
      return;
    }
    for (int path = 0; path < paths; path++) {
      long block = descend(path, 32 - Integer.numberOfLeadingZeros(paths), 100 + path % 5000);
      if (path % 3 != 0) {
        UNSAFE.freeMemory(block);
      }
    }
  }

  /** Each bit of the path picks a method, so each path has a stack of its own. */
  private static long descend(int path, int bits, long size) {
    if (bits == 0) {
      return UNSAFE.allocateMemory(size);
    }
    return (path & 1) == 0 ? left(path, bits, size) : right(path, bits, size);
  }

  private static long left(int path, int bits, long size) {
    return descend(path >> 1, bits - 1, size);
  }

  private static long right(int path, int bits, long size) {
    return descend(path >> 1, bits - 1, size);
  }

  private static void switchChunks(int chunks) throws IOException {
    for (int chunk = 0; chunk < chunks; chunk++) {
      compress(20);
      AsyncProfiler.getInstance().execute("dump,jfr");
    }
  }

  private static void compress(int times) {
    for (int time = 0; time < times; time++) {
      Deflater deflater = new Deflater();
      deflater.setInput(String.valueOf(time).repeat(50).getBytes());
      deflater.finish();
      deflater.deflate(new byte[1000]);
      if (time % 20 == 0) {
        FORGOTTEN.add(deflater);
      } else {
        deflater.end();
      }
    }
  }

  private static void inThreads(int count, Runnable work) throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      threads.add(new Thread(null, work, "worker-" + i, 4 << 20));
    }
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private static Unsafe unsafe() {
    try {
      Field field = Unsafe.class.getDeclaredField("theUnsafe");
      field.setAccessible(true);
      return (Unsafe) field.get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JDK has no sun.misc.Unsafe", e);
    }
  }
}
