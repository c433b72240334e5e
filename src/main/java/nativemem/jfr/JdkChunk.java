package nativemem.jfr;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;
import nativemem.ledger.EventBatch;
import nativemem.ledger.Ledger;
import nativemem.ledger.Segment;
import nativemem.profile.Method;
import nativemem.scratch.TemporaryFiles;

/**
 * The general reader: reads any whole chunk with the {@code jdk.jfr} consumer API.
 *
 * <p>The API gets one chunk at a time, in a file of its own. Over joined chunks with clashing ids
 * it gives wrong stacks and shifts times, without an error.
 */
final class JdkChunk implements Chunk {
  private final ChunkSpan span;
  private final ChunkFacts facts;
  private final Problems problems;
  private long mallocTypeId;

  JdkChunk(ChunkSpan span, Problems problems) throws IOException {
    this.span = span;
    this.facts = new ChunkFacts(span.header());
    this.problems = problems;
    checkStructure();
    forEachEvent(this::survey);
  }

  @Override
  public ChunkSpan span() {
    return span;
  }

  @Override
  public long mallocTypeId() {
    return mallocTypeId;
  }

  @Override
  public ChunkFacts facts() {
    return facts;
  }

  private void survey(RecordedEvent event) {
    String type = event.getEventType().getName();

    if (type.equals(MALLOC) || type.equals(FREE)) {
      mallocTypeId = type.equals(MALLOC) ? event.getEventType().getId() : mallocTypeId;
      facts.mallocs += type.equals(MALLOC) ? 1 : 0;
      facts.frees += type.equals(FREE) ? 1 : 0;
      facts.firstTick = Math.min(facts.firstTick, tick(event));
      facts.lastTick = Math.max(facts.lastTick, tick(event));
    } else {
      facts.accept(type, name -> event.hasField(name) ? event.getValue(name) : null);
    }
  }

  /** The raw ticks: times converted with each chunk's own frequency do not keep their order. */
  private static long tick(RecordedEvent event) {
    return event.getLong("startTime");
  }

  @Override
  public void readNames(SessionIds ids, Consumer<List<Method>> preview) throws IOException {
    // The API gives stacks only through the events that have them.
    for (Segment segment : segments(ids)) {
      segment.decode(new EventBatch(true));
    }
  }

  @Override
  public List<Segment> segments(SessionIds ids) {
    return events() == 0 ? List.of() : List.of(new WholeChunk(ids));
  }

  private final class WholeChunk implements Segment {
    private final SessionIds ids;

    WholeChunk(SessionIds ids) {
      this.ids = ids;
    }

    @Override
    public long earliestTick() {
      return facts.firstTick;
    }

    @Override
    public void decode(EventBatch into) throws IOException {
      // The API hands out one object for each entry of the chunk's pool.
      IdentityHashMap<RecordedStackTrace, Integer> stacks = new IdentityHashMap<>();
      try {
        forEachEvent(event -> add(event, stacks, into));
      } catch (MalformedException e) {
        problems.report(span.source(), Problem.BAD_EVENTS);
      }
    }

    private void add(
        RecordedEvent event, IdentityHashMap<RecordedStackTrace, Integer> stacks, EventBatch into) {
      String type = event.getEventType().getName();
      if (type.equals(FREE)) {
        into.add(tick(event), thread(event), 0, event.getLong("address"), 0);
      } else if (type.equals(MALLOC)) {
        long size = event.getLong("size");
        if (size <= 0 || size > Ledger.MAX_BLOCK_BYTES) {
          problems.report(span.source(), Problem.BAD_EVENTS);
          return;
        }
        RecordedStackTrace trace = event.getStackTrace();
        int stack =
            trace == null ? ids.defineLostStack(0) : stacks.computeIfAbsent(trace, this::stack);
        into.add(tick(event), thread(event), stack, event.getLong("address"), size);
      }
    }

    private int thread(RecordedEvent event) {
      RecordedThread thread = event.getThread();
      return thread == null
          ? ids.thread(0)
          : ids.defineThread(thread.getOSThreadId(), thread.getOSName());
    }

    private int stack(RecordedStackTrace trace) {
      List<RecordedFrame> frames = trace.getFrames();
      int node = ids.root(frames.size());
      for (int at = frames.size() - 1; at >= 0; at--) {
        RecordedFrame frame = frames.get(at);
        RecordedMethod method = frame.getMethod();
        // The field, not getName(), which would turn the slashes of a library's path into dots.
        String type = method.getType() == null ? "" : method.getType().getString("name");
        node =
            ids.catalog.node(
                node,
                ids.catalog.frame(
                    Method.recorded(type, method.getName(), method.getDescriptor()),
                    Math.max(0, frame.getLineNumber())));
      }
      return frames.isEmpty() ? ids.catalog.lostStack(0) : ids.catalog.stack(node);
    }
  }

  /** The API trusts sizes and pool links, and loops for ever on some wrong ones. */
  private void checkStructure() throws IOException {
    if (!span.isWhole()) {
      throw new MalformedException("the chunk is not whole");
    }
    try (FileChannel file = FileChannel.open(span.source().path())) {
      Cursor cursor = new Cursor();
      long windowOffset = 0;
      for (long offset = span.offset() + ChunkHeader.BYTES; offset < span.end(); ) {
        if (offset - windowOffset > cursor.limit - Long.BYTES) {
          windowOffset = offset;
          cursor.load(file, offset, (int) Math.min(1 << 16, span.end() - offset));
        }
        cursor.position = (int) (offset - windowOffset);
        long size = cursor.varint();
        if (size < 2 || size > span.end() - offset) {
          throw new MalformedException("an event's size is out of range");
        }
        offset += size;
      }
      long pool = span.offset() + span.header().poolOffset();
      for (long link = -1; link != 0; pool += link) {
        Cursor event = span.loadEvent(file, pool, ConstantPools.MAX_BYTES);
        event.varint(); // type
        event.varint(); // start time
        event.varint(); // duration
        link = event.varint();
        if (link > 0) {
          throw new MalformedException("the constant pools do not link backwards");
        }
      }
    }
  }

  private void forEachEvent(Consumer<RecordedEvent> action) throws IOException {
    Path copy = TemporaryFiles.create(() -> Files.createTempFile("nativemem-chunk", ".jfr"));
    try {
      copyTo(copy);
      try (RecordingFile recording = new RecordingFile(copy)) {
        while (recording.hasMoreEvents()) {
          action.accept(recording.readEvent());
        }
      } catch (IOException
          | RuntimeException
          | InternalError
          | StackOverflowError
          | OutOfMemoryError e) {
        // All of these are how the API answers damaged input: it allocates what a length says.
        throw new MalformedException(e.toString());
      }
    } finally {
      TemporaryFiles.delete(copy);
    }
  }

  private void copyTo(Path copy) throws IOException {
    try (FileChannel from = FileChannel.open(span.source().path());
        FileChannel to = FileChannel.open(copy, StandardOpenOption.WRITE)) {
      for (long done = 0; done < span.length(); ) {
        long copied = from.transferTo(span.offset() + done, span.length() - done, to);
        if (copied == 0) {
          throw new MalformedException("the file ends early");
        }
        done += copied;
      }
      // Marked as finished, or the API would wait for the JVM that wrote it to go on.
      to.write(ByteBuffer.allocate(1), ChunkHeader.STATE_OFFSET);
    }
  }
}
