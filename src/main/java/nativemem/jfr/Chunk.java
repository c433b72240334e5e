package nativemem.jfr;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import nativemem.ledger.Segment;
import nativemem.profile.Method;

/** A chunk whose facts have been read, and whose mallocs and frees wait on disk. */
interface Chunk {
  String MALLOC = "profiler.Malloc";
  String FREE = "profiler.Free";

  ChunkSpan span();

  ChunkFacts facts();

  /** Adds its stacks to the catalog. */
  void readNames(SessionIds ids, Consumer<List<Method>> preview) throws IOException;

  /** The mallocs and frees in file order, with stacks and threads numbered through {@code ids}. */
  List<Segment> segments(SessionIds ids);

  default long startEpochNanos() {
    return span().header().startEpochNanos();
  }

  /** As the header says or, if it was never finished, up to the last event. */
  default long endEpochNanos() {
    ChunkHeader header = span().header();
    return startEpochNanos()
        + (header.isFinished()
            ? header.durationNanos()
            : Math.max(0, header.nanosAt(facts().lastTick)));
  }

  /** The id that its settings know {@code profiler.Malloc} by. */
  long mallocTypeId();

  /** Whether all its events and names are there. */
  default boolean isIntact() {
    return span().hasEnd();
  }

  default long epochNanosAt(long tick) {
    return startEpochNanos() + span().header().nanosAt(tick);
  }

  default long events() {
    return facts().mallocs + facts().frees;
  }
}
