package nativemem.jfr;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/**
 * The scanner's first pass over a chunk. It reads only the size, type and time of each malloc and
 * free, and cuts them into ranges that the replay can later fetch in time order.
 */
final class EventIndex {
  /** A stretch of the file that starts and ends between events. */
  record Range(long offset, int length, long earliestTick) {}

  private static final int WINDOW_BYTES = 1 << 18;

  /** Covers a size, a type and a time, and all of any malloc or free. */
  private static final int LOOKAHEAD = 64;

  private static final int MAX_RANGE_BYTES = 1 << 16;

  /** Time going backwards usually marks the next buffer. Sooner than this it is only jitter. */
  private static final int MIN_RANGE_BYTES = 1 << 12;

  private static final int MAX_FACT_BYTES = 1 << 20;
  private static final long CLOCK_SLACK_NANOS = TimeUnit.MINUTES.toNanos(1);

  final List<Range> ranges = new ArrayList<>();
  final Set<Long> poolOffsets = new TreeSet<>();
  final ChunkFacts facts;

  /** Whether some event was skipped, other than the one that the end of the chunk cuts. */
  boolean damaged;

  private final ChunkSpan span;
  private final Layout layout;
  private final Cursor cursor = new Cursor();
  private long rangeStart = -1;
  private long rangeEnd;
  private long rangeEarliest;

  EventIndex(ChunkSpan span, Layout layout) {
    this.span = span;
    this.layout = layout;
    this.facts = new ChunkFacts(span.header());
  }

  void build(FileChannel file, LongConsumer progress) throws IOException {
    long offset = span.offset() + ChunkHeader.BYTES;
    while (offset < span.end()) {
      cursor.load(file, offset, (int) Math.min(WINDOW_BYTES, span.end() - offset));
      int safe = offset + cursor.limit == span.end() ? cursor.limit : cursor.limit - LOOKAHEAD;
      long next = scanWindow(file, offset, safe);
      progress.accept(next - offset);
      offset = next;
    }
    closeRange();
    ChunkHeader header = span.header();
    if (header.poolOffset() > 0 && header.poolOffset() < span.length()) {
      poolOffsets.add(span.offset() + header.poolOffset());
    }
    if (!ranges.isEmpty()) {
      damaged |=
          header.nanosAt(facts.firstTick) < -CLOCK_SLACK_NANOS
              || (header.isFinished()
                  && header.nanosAt(facts.lastTick)
                      > 2 * header.durationNanos() + CLOCK_SLACK_NANOS);
    }
  }

  /** Takes in the events that start before {@code safe}, and returns the offset of the next. */
  private long scanWindow(FileChannel file, long windowOffset, int safe) throws IOException {
    long next = windowOffset;
    while (next - windowOffset < safe) {
      if (next - rangeStart > MAX_RANGE_BYTES) {
        closeRange();
      }
      int start = (int) (next - windowOffset);
      cursor.position = start;
      int end = scanAllocations(windowOffset, safe);
      cursor.position = start;
      next = end > start ? windowOffset + end : scanOther(file, next);
    }
    return next;
  }

  /**
   * The hot loop: runs over mallocs and frees until the range is full, time goes back, or it meets
   * something else. Returns where it stopped.
   */
  private int scanAllocations(long windowOffset, int safe) {
    Cursor in = cursor;
    long mallocId = layout.mallocId();
    long freeId = layout.freeId();
    int start = in.position;
    long soFar = rangeStart < 0 ? 0 : windowOffset + start - rangeStart;
    int stop = (int) Math.max(start + 1, Math.min(safe, start + MAX_RANGE_BYTES - soFar));
    long jitterEnd = start + MIN_RANGE_BYTES - soFar;
    long earliest = Long.MAX_VALUE;
    long latest = Long.MIN_VALUE;
    long previous = Long.MIN_VALUE;
    int events = 0;
    int mallocs = 0;
    int at = start;
    while (at < stop) {
      in.position = at;
      long size = in.uncheckedVarint();
      long type = in.uncheckedVarint();
      long tick = in.uncheckedVarint();
      if ((type != mallocId && type != freeId)
          || size < 3
          || size > LOOKAHEAD
          || size > in.limit - at) {
        break;
      }
      if (tick < previous && at > jitterEnd) {
        stop = at;
        break;
      }
      earliest = Math.min(earliest, tick);
      latest = Math.max(latest, tick);
      previous = tick;
      events++;
      mallocs += type == mallocId ? 1 : 0;
      at += (int) size;
    }
    if (events > 0) {
      extendRange(
          windowOffset + start, windowOffset + at, earliest, latest, at >= stop && at < safe);
      facts.mallocs += mallocs;
      facts.frees += events - mallocs;
    }
    return at;
  }

  private void extendRange(long from, long to, long earliest, long latest, boolean ends) {
    if (rangeStart < 0) {
      rangeStart = from;
      rangeEarliest = earliest;
    }
    rangeEnd = to;
    rangeEarliest = Math.min(rangeEarliest, earliest);
    facts.lastTick = Math.max(facts.lastTick, latest);
    if (ends) {
      closeRange();
    }
  }

  /** Takes in one event of any other kind, and returns the offset of the next. */
  private long scanOther(FileChannel file, long offset) throws IOException {
    long size = cursor.uncheckedVarint();
    long typeId = cursor.uncheckedVarint();
    if (size < 2 || size > span.end() - offset) {
      // Events have no marker to find the next one by, so the rest of the chunk is lost.
      damaged |= size < 2 || span.hasEnd();
      return span.end();
    }
    try {
      Metadata.Type fact = layout.factTypes().get(typeId);
      if (typeId == Metadata.POOL_EVENT_ID) {
        poolOffsets.add(offset);
      } else if (fact != null) {
        Cursor event = span.loadEvent(file, offset, MAX_FACT_BYTES);
        event.varint();
        facts.accept(fact.name(), layout.metadata().read(fact, event));
      } else if (typeId == layout.mallocId() || typeId == layout.freeId()) {
        throw new MalformedException("a malloc or free has an impossible size");
      } else if (typeId != Metadata.EVENT_ID) {
        layout.metadata().type(typeId);
      }
    } catch (MalformedException e) {
      damaged = true;
    }
    return offset + size;
  }

  private void closeRange() {
    if (rangeStart >= 0) {
      ranges.add(new Range(rangeStart, (int) (rangeEnd - rangeStart), rangeEarliest));
      facts.firstTick = Math.min(facts.firstTick, rangeEarliest);
      rangeStart = -1;
    }
  }
}
