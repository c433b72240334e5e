package nativemem.ledger;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Passes events from a decoding thread to the calling thread, so that two cores share a replay.
 *
 * <p>A few batches go round between them, which bounds how far the decoder can run ahead.
 */
final class Relay {
  interface Producer {
    /** Adds about this many events, and says whether there may be more. */
    boolean fill(EventBatch batch, int wanted) throws IOException;
  }

  interface Receiver {
    void receive(EventBatch batch) throws IOException;
  }

  private static final int BATCHES = 32;
  private static final int EVENTS_PER_BATCH = 4096;
  private static final EventBatch END = new EventBatch(false);

  private final BlockingQueue<EventBatch> filled = new ArrayBlockingQueue<>(BATCHES + 1);
  private final BlockingQueue<EventBatch> emptied = new ArrayBlockingQueue<>(BATCHES);
  private volatile @Nullable Throwable failure;

  private Relay() {}

  /** Returns once the receiver has had every event. A failure on either side is thrown here. */
  static void run(Producer producer, boolean wantsFrees, Receiver receiver) throws IOException {
    Relay relay = new Relay();
    Thread decoder = new Thread(() -> relay.produce(producer, wantsFrees), "decoder");
    decoder.setDaemon(true);
    decoder.start();
    try {
      for (EventBatch batch; (batch = relay.filled.take()) != END; relay.emptied.add(batch)) {
        receiver.receive(batch);
        batch.count = 0;
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("The replay was interrupted.");
    } finally {
      decoder.interrupt();
    }
    if (relay.failure != null) {
      ExceptionUtils.rethrow(relay.failure);
    }
  }

  private void produce(Producer producer, boolean wantsFrees) {
    try {
      int made = 0;
      for (boolean more = true; more; ) {
        boolean fresh = emptied.isEmpty() && made < BATCHES;
        made += fresh ? 1 : 0;
        EventBatch batch = fresh ? new EventBatch(wantsFrees) : emptied.take();
        more = producer.fill(batch, EVENTS_PER_BATCH);
        filled.add(batch);
      }
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      failure = e;
    } finally {
      filled.add(END);
    }
  }
}
