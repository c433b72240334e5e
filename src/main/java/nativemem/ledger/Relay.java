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
final class Relay implements TimeOrder.Sink {
  interface Producer {
    void produce(TimeOrder.Sink sink) throws IOException;
  }

  interface Receiver {
    void receive(EventBatch batch) throws IOException;
  }

  private static final int BATCHES = 16;
  private static final int EVENTS_PER_BATCH = 4096;
  private static final EventBatch END = new EventBatch();

  private final BlockingQueue<EventBatch> filled = new ArrayBlockingQueue<>(BATCHES + 1);
  private final BlockingQueue<EventBatch> emptied = new ArrayBlockingQueue<>(BATCHES);
  private EventBatch filling = new EventBatch();
  private volatile @Nullable Throwable failure;

  private Relay() {
    for (int i = 1; i < BATCHES; i++) {
      emptied.add(new EventBatch());
    }
  }

  /** Returns once the receiver has had every event. A failure on either side is thrown here. */
  static void run(Producer producer, Receiver receiver) throws IOException {
    Relay relay = new Relay();
    Thread decoder = new Thread(() -> relay.produce(producer), "decoder");
    decoder.setDaemon(true);
    decoder.start();
    try {
      for (EventBatch batch; (batch = take(relay.filled)) != END; relay.emptied.add(batch)) {
        receiver.receive(batch);
        batch.count = 0;
      }
    } finally {
      decoder.interrupt();
    }
    if (relay.failure != null) {
      ExceptionUtils.rethrow(relay.failure);
    }
  }

  private void produce(Producer producer) {
    try {
      producer.produce(this);
      filled.add(filling);
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
    } finally {
      filled.add(END);
    }
  }

  @Override
  public void accept(EventBatch batch, int from, int to) throws IOException {
    filling.addAll(batch, from, to);
    if (filling.count >= EVENTS_PER_BATCH) {
      filled.add(filling);
      filling = take(emptied);
    }
  }

  private static EventBatch take(BlockingQueue<EventBatch> queue) throws InterruptedIOException {
    try {
      return queue.take();
    } catch (InterruptedException e) {
      throw new InterruptedIOException("The replay was interrupted.");
    }
  }
}
