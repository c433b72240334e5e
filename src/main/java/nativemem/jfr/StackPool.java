package nativemem.jfr;

import com.carrotsearch.hppc.LongIntHashMap;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.LongFunction;
import nativemem.profile.Method;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Adds the stacks of a constant pool to the catalog's tree, while another core decodes the next.
 *
 * <p>A real application's stacks share nine tenths of their frames. So every eighth digest is noted
 * with its node, and a later stack with the same digest starts from there: its outer frames are
 * never looked up.
 */
final class StackPool {
  private static final int STRIDE = 8;

  private final SessionIds ids;
  private final Cursor scratch = new Cursor();
  private final LongFunction<Method> methods;
  private final LongIntHashMap frameIds = new LongIntHashMap(1 << 10, 0.5);
  private final LongIntHashMap nodesByDigest = new LongIntHashMap(16, 0.5);

  StackPool(SessionIds ids, LongFunction<Method> methods) {
    this.ids = ids;
    this.methods = methods;
  }

  void define(Cursor cursor, int count) throws IOException {
    ids.expect(count);
    nodesByDigest.ensureCapacity(count);

    // Not the common pool, whose threads drop the JDK's buffer for reading files after every task.
    ExecutorService reader = Executors.newSingleThreadExecutor();
    try {
      define(cursor, count, reader);
    } finally {
      reader.shutdown();
    }
  }

  private void define(Cursor cursor, int count, ExecutorService reader) throws IOException {
    StackBatch batch = new StackBatch().read(cursor, count, ids);
    StackBatch spare = new StackBatch();
    for (int left = count - batch.count; left > 0; left -= batch.count) {
      StackBatch next = spare;
      int wanted = left;
      FutureTask<StackBatch> reading = new FutureTask<>(() -> next.read(cursor, wanted, ids));
      reader.execute(reading);
      add(batch);
      spare = batch;
      batch = await(reading);
    }
    add(batch);
  }

  private static StackBatch await(FutureTask<StackBatch> reading) throws IOException {
    try {
      reading.run(); // Does nothing if the other thread has begun.
      return reading.get();
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } catch (InterruptedException e) {
      throw new InterruptedIOException("Reading the stacks was interrupted.");
    }
  }

  private void add(StackBatch batch) {
    for (int stack = 0; stack < batch.count; stack++) {
      int from = batch.starts[stack];
      int to = batch.starts[stack + 1];
      ids.defineStack(
          batch.ids[stack],
          from == to ? ids.catalog.lostStack(0) : ids.catalog.stack(leaf(batch, from, to)));
    }
  }

  private int leaf(StackBatch batch, int from, int to) {
    int at = to - (to - from) % STRIDE;
    int node = 0;
    while (at > from && (node = nodesByDigest.get(batch.digests[at - 1])) == 0) {
      at -= STRIDE;
    }
    for (node = at > from ? node : ids.root(to - from); at < to; at++) {
      int frame = frameIds.getOrDefault(batch.keys[at], -1);
      node = ids.catalog.node(node, frame >= 0 ? frame : newFrame(batch.keys[at]));
      if ((at + 1 - from) % STRIDE == 0) {
        nodesByDigest.put(batch.digests[at], node);
      }
    }
    return node;
  }

  private int newFrame(long key) {
    long decoded = StackBatch.decode(key, scratch);
    int frame =
        ids.catalog.frame(methods.apply(StackBatch.method(decoded)), StackBatch.line(decoded));
    frameIds.put(key, frame);
    return frame;
  }
}
