package nativemem.jfr;

import com.carrotsearch.hppc.LongObjectHashMap;
import com.carrotsearch.hppc.cursors.LongObjectCursor;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import nativemem.jfr.EventIndex.Range;
import nativemem.ledger.EventBatch;
import nativemem.ledger.Ledger;
import nativemem.ledger.Segment;
import nativemem.profile.Method;
import org.jspecify.annotations.Nullable;

/**
 * The scanner: reads a chunk that async-profiler wrote, allocating nothing per event. Unlike the
 * JDK's API it can also read the unfinished chunk that a killed process leaves.
 */
final class ScannedChunk implements Chunk {
  private final ChunkSpan span;
  private final Layout layout;
  private final ChunkFacts facts;
  private final List<Range> ranges;
  private final Set<Long> poolOffsets;
  private final boolean damaged;
  private final Problems problems;
  private final LongConsumer progress;

  // Open from the first decoded range to the last, so that a thousand files need few descriptors.
  private @Nullable FileChannel file;
  private int rangesLeft;
  private LongObjectHashMap<String> threadNames = new LongObjectHashMap<>();

  ScannedChunk(ChunkSpan span, Layout layout, Problems problems, LongConsumer progress)
      throws IOException {
    EventIndex index = new EventIndex(span, layout);
    try (FileChannel channel = FileChannel.open(span.source().path())) {
      index.build(channel, progress);
    }
    this.span = span;
    this.layout = layout;
    this.facts = index.facts;
    this.ranges = index.ranges;
    this.poolOffsets = index.poolOffsets;
    facts.weighted = layout.weighted();
    this.damaged = index.damaged;
    this.problems = problems;
    this.progress = progress;

    if (span.isWhole() && !span.hasEnd()) {
      problems.report(span.source(), Problem.CUT);
    }
    if (index.damaged) {
      problems.report(span.source(), Problem.BAD_EVENTS);
    }
  }

  @Override
  public ChunkSpan span() {
    return span;
  }

  @Override
  public boolean isIntact() {
    return span.hasEnd() && !damaged;
  }

  @Override
  public long mallocTypeId() {
    return layout.mallocId();
  }

  @Override
  public ChunkFacts facts() {
    return facts;
  }

  @Override
  public List<Segment> segments(SessionIds ids) {
    rangesLeft = ranges.size();
    List<Segment> segments = new ArrayList<>();
    for (Range range : ranges) {
      segments.add(new RangeSegment(range, ids));
    }
    return segments;
  }

  private FileChannel open(SessionIds ids) throws IOException {
    if (file == null) {
      file = FileChannel.open(span.source().path());
      for (LongObjectCursor<String> thread : threadNames) {
        ids.defineThread(thread.key, thread.value);
      }
    }
    return file;
  }

  @Override
  public void readNames(SessionIds ids, Consumer<List<Method>> preview) throws IOException {
    if (!ranges.isEmpty() && !readPools(ids, preview) && span.hasEnd()) {
      problems.report(span.source(), Problem.BAD_NAMES);
    }
  }

  private boolean readPools(SessionIds ids, Consumer<List<Method>> preview) throws IOException {
    ConstantPools pools = new ConstantPools(layout.metadata());
    try (FileChannel channel = FileChannel.open(span.source().path())) {
      for (long offset : poolOffsets) {
        pools.read(span.loadEvent(channel, offset, ConstantPools.MAX_BYTES));
      }
      threadNames = pools.threadNames();
      preview.accept(pools.methods());
      return pools.defineIn(ids);
    } catch (MalformedException e) {
      return false;
    }
  }

  private final class RangeSegment implements Segment {
    private final Range range;
    private final SessionIds ids;

    RangeSegment(Range range, SessionIds ids) {
      this.range = range;
      this.ids = ids;
    }

    @Override
    public long earliestTick() {
      return range.earliestTick();
    }

    @Override
    public void decode(EventBatch into) throws IOException {
      FileChannel channel = open(ids);
      Cursor in = ids.window.load(channel, range.offset(), range.length());
      if (--rangesLeft == 0) {
        channel.close();
        file = null;
      }
      if (!decodeEvents(in, into)) {
        problems.report(span.source(), Problem.BAD_EVENTS);
      }
      progress.accept(range.length());
    }

    private boolean decodeEvents(Cursor in, EventBatch into) {
      long mallocId = layout.mallocId();
      long freeId = into.wantsFrees ? layout.freeId() : mallocId;
      long lastThreadId = -1;
      int thread = -1;
      boolean intact = true;
      while (in.position < in.limit) {
        int start = in.position;
        long length = in.uncheckedVarint();
        if (length < 2 || length > in.limit - start) {
          return false;
        }
        int end = start + (int) length;
        long type = in.uncheckedVarint();
        if (type == mallocId || type == freeId) {
          long tick = in.uncheckedVarint();
          long threadId = in.uncheckedVarint();
          long stackId = in.uncheckedVarint();
          long address = in.uncheckedVarint();
          long size = type == mallocId ? in.uncheckedVarint() : 0;
          if (in.position != end
              || (type == mallocId && (size <= 0 || size > Ledger.MAX_BLOCK_BYTES))) {
            intact = false;
          } else {
            if (threadId != lastThreadId || thread < 0) {
              lastThreadId = threadId;
              thread = ids.thread(threadId);
            }
            into.add(tick, thread, type == mallocId ? stack(stackId) : 0, address, size);
          }
        }
        in.position = end;
      }
      return intact;
    }

    private int stack(long id) {
      int stack = ids.stack(id);
      if (stack != SessionIds.UNKNOWN) {
        return stack;
      }
      // Names are written last. If the chunk got that far, a stack without one is damage.
      if (span.hasEnd() && id != 0) {
        problems.report(span.source(), Problem.BAD_NAMES);
      }
      return ids.defineLostStack(id);
    }
  }
}
