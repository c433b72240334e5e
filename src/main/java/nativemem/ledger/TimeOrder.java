package nativemem.ledger;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Merges segments into time order, with file order among ties.
 *
 * <p>A segment is decoded only when the merge reaches its earliest event and is dropped after its
 * last. The profiler writes from sixteen buffers, so about that many are in memory at once.
 */
final class TimeOrder {
  /** Receives the events {@code from} (inclusive) to {@code to} of a batch. */
  interface Sink {
    void accept(EventBatch batch, int from, int to) throws IOException;
  }

  /** A segment's place in the merge: the tick of its next event, then its place in the file. */
  private static final class Head implements Comparable<Head> {
    final Segment segment;
    final int filePosition;
    long tick;
    int next;
    @Nullable EventBatch batch;

    Head(Segment segment, int filePosition) {
      this.segment = segment;
      this.filePosition = filePosition;
      this.tick = segment.earliestTick();
    }

    @Override
    public int compareTo(Head other) {
      return tick != other.tick
          ? Long.compare(tick, other.tick)
          : filePosition - other.filePosition;
    }
  }

  private final ArrayDeque<EventBatch> spare = new ArrayDeque<>();

  void merge(List<Segment> segments, Sink sink) throws IOException {
    Head[] waiting = new Head[segments.size()];
    Arrays.setAll(waiting, position -> new Head(segments.get(position), position));
    Arrays.sort(waiting);
    // Only the earliest waiting segment is queued, which keeps the queue as small as the overlap.
    PriorityQueue<Head> queue = new PriorityQueue<>();
    int queued = 0;
    Head head = waiting.length == 0 ? null : waiting[queued++];
    while (head != null) {
      EventBatch batch = head.batch;
      if (batch == null) {
        batch = decode(head.segment);
        head.batch = batch;
        if (queued < waiting.length) {
          queue.add(waiting[queued++]);
        }
      }
      int end = endOfTurn(head, batch, queue.peek());
      sink.accept(batch, head.next, end);
      Head following = queue.poll();
      if (end < batch.count) {
        head.next = end;
        head.tick = batch.ticks[end];
        queue.add(head);
      } else {
        head.batch = null;
        recycle(batch);
      }
      head = following;
    }
  }

  /** Passes every event on in file order, for sums that do not depend on time. */
  void concatenate(List<Segment> segments, Sink sink) throws IOException {
    EventBatch batch = new EventBatch();
    for (Segment segment : segments) {
      batch.count = 0;
      segment.decode(batch);
      sink.accept(batch, 0, batch.count);
    }
  }

  /** The index of the first event of {@code head} that must wait for {@code rival}. */
  private static int endOfTurn(Head head, EventBatch batch, @Nullable Head rival) {
    if (rival == null) {
      return batch.count;
    }
    boolean winsTies = head.filePosition < rival.filePosition;
    int end = head.next;
    while (end < batch.count
        && (batch.ticks[end] < rival.tick || (winsTies && batch.ticks[end] == rival.tick))) {
      end++;
    }
    return end;
  }

  private EventBatch decode(Segment segment) throws IOException {
    EventBatch batch = emptyBatch();
    segment.decode(batch);
    if (batch.inTimeOrder()) {
      return batch;
    }
    EventBatch sorted = emptyBatch();
    batch.sortInto(sorted);
    recycle(batch);
    return sorted;
  }

  private EventBatch emptyBatch() {
    return spare.isEmpty() ? new EventBatch() : spare.pop();
  }

  private void recycle(EventBatch batch) {
    batch.count = 0;
    spare.push(batch);
  }
}
