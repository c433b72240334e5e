package nativemem.ledger;

import com.carrotsearch.hppc.sorting.IndirectSort;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;

/**
 * Merges segments into time order, with file order among ties.
 *
 * <p>A segment is decoded only when the merge reaches its earliest event and is dropped after its
 * last. The profiler writes from sixteen buffers, so about that many are in memory at once. Nothing
 * is sorted: a segment is a few stretches that are already in order, and each joins the merge.
 */
final class TimeOrder implements Relay.Producer {
  /** A decoded segment, which can be reused once all its stretches are used up. */
  private static final class Decoded {
    final EventBatch events = new EventBatch(true);
    int stretchesLeft;
  }

  private static final class Stretch {
    final Decoded segment;
    final long filePosition;
    final int end;
    int next;
    long tick;

    Stretch(Decoded segment, int segmentNumber, int from, int end) {
      this.segment = segment;
      this.filePosition = (long) segmentNumber << Integer.SIZE | from;
      this.end = end;
      this.next = from;
      this.tick = segment.events.tick(from);
    }

    boolean precedes(Stretch other) {
      return tick < other.tick || (tick == other.tick && filePosition < other.filePosition);
    }
  }

  private final List<Segment> segments;
  private final int[] byEarliestTick;
  private final ArrayDeque<Decoded> spare = new ArrayDeque<>();
  private int decoded;

  /**
   * A binary heap. PriorityQueue cannot re-place its first item in one step, as each event needs.
   */
  private Stretch[] heap = new Stretch[64];

  private int heapSize;

  TimeOrder(List<Segment> segments) {
    this.segments = segments;
    this.byEarliestTick =
        IndirectSort.mergesort(
            0,
            segments.size(),
            (a, b) -> Long.compare(segments.get(a).earliestTick(), segments.get(b).earliestTick()));
  }

  @Override
  public boolean fill(EventBatch batch, int wanted) throws IOException {
    while (batch.count < wanted) {
      boolean waiting = decoded < byEarliestTick.length;
      long due = waiting ? segments.get(byEarliestTick[decoded]).earliestTick() : Long.MAX_VALUE;
      if (waiting && (heapSize == 0 || due <= heap[0].tick)) {
        decode(byEarliestTick[decoded++]);
      } else if (heapSize == 0) {
        return false;
      } else {
        merge(batch, wanted, waiting ? due - 1 : due);
      }
    }
    return true;
  }

  /** The hot loop, kept apart from decoding so that it compiles quickly. */
  private void merge(EventBatch batch, int wanted, long lastTick) {
    while (heapSize > 0 && batch.count < wanted && heap[0].tick <= lastTick) {
      Stretch first = heap[0];
      EventBatch events = first.segment.events;
      batch.add(events, first.next);
      if (++first.next < first.end) {
        first.tick = events.tick(first.next);
        sink(first);
      } else {
        if (--first.segment.stretchesLeft == 0) {
          spare.push(first.segment);
        }
        sink(heap[--heapSize]);
      }
    }
  }

  private void decode(int number) throws IOException {
    Decoded segment = spare.isEmpty() ? new Decoded() : spare.pop();
    segment.events.count = 0;
    segments.get(number).decode(segment.events);
    for (int from = 0; from < segment.events.count; segment.stretchesLeft++) {
      Stretch stretch = new Stretch(segment, number, from, segment.events.endOfOrder(from));
      insert(stretch);
      from = stretch.end;
    }
  }

  private void insert(Stretch stretch) {
    if (heapSize == heap.length) {
      heap = Arrays.copyOf(heap, heapSize * 2);
    }
    int at = heapSize++;
    for (; at > 0 && stretch.precedes(heap[(at - 1) / 2]); at = (at - 1) / 2) {
      heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = stretch;
  }

  /** Puts a stretch at the top, and lets it sink to its place. */
  private void sink(Stretch stretch) {
    Stretch[] items = heap;
    int at = 0;
    for (int child = 1; child < heapSize; child = 2 * at + 1) {
      if (child + 1 < heapSize && items[child + 1].precedes(items[child])) {
        child++;
      }
      if (!items[child].precedes(stretch)) {
        break;
      }
      items[at] = items[child];
      at = child;
    }
    items[at] = stretch;
  }
}
