package nativemem.jfr;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import nativemem.ledger.Catalog;
import nativemem.ledger.Ledger;
import nativemem.ledger.Segment;
import nativemem.ledger.Session;
import nativemem.profile.Method;
import org.jspecify.annotations.Nullable;

/** The chunks that the profiler wrote, back to back, between one start and its stop. */
final class RecordedSession {
  final List<Chunk> chunks = new ArrayList<>();

  /** The chunk's own, or those of an earlier one if the session's first chunks are missing. */
  final ChunkFacts opening;

  /** Under {@code jfrsync} the JDK's chunks describe the process, and the profiler's do not. */
  final ChunkFacts host;

  private @Nullable SessionIds ids;

  RecordedSession(ChunkFacts opening, ChunkFacts host) {
    this.opening = opening;
    this.host = host;
  }

  Chunk first() {
    return chunks.get(0);
  }

  Chunk last() {
    return chunks.get(chunks.size() - 1);
  }

  long startEpochNanos() {
    return first().startEpochNanos();
  }

  long endEpochNanos() {
    return last().endEpochNanos();
  }

  long mallocs() {
    return chunks.stream().mapToLong(chunk -> chunk.facts().mallocs).sum();
  }

  long frees() {
    return chunks.stream().mapToLong(chunk -> chunk.facts().frees).sum();
  }

  boolean statesInterval() {
    return opening.setting("nativemem") >= 0;
  }

  /** The sampling interval; zero for every call, which is also what an interval of 1 means. */
  long interval(long ifUnstated) {
    long interval = statesInterval() ? opening.setting("nativemem") : ifUnstated;
    return interval <= 1 ? 0 : Math.min(interval, Ledger.MAX_BLOCK_BYTES);
  }

  void readNames(Catalog catalog, Consumer<List<Method>> preview) throws IOException {
    long depth = opening.setting("jstackdepth");
    ids =
        new SessionIds(
            catalog, depth > 0 && depth < Integer.MAX_VALUE ? (int) depth : Integer.MAX_VALUE);
    for (Chunk chunk : chunks) {
      chunk.readNames(ids, preview);
    }
  }

  Session toLedger(long runStartEpochNanos, long intervalIfUnstated) {
    List<Segment> segments = new ArrayList<>();
    // The TSC frequency is measured over each chunk, so the longest one has the best figure.
    ChunkHeader longest = first().span().header();
    for (Chunk chunk : chunks) {
      segments.addAll(chunk.segments(Objects.requireNonNull(ids)));
      if (chunk.span().header().durationNanos() > longest.durationNanos()) {
        longest = chunk.span().header();
      }
    }
    return new Session(
        startEpochNanos() - runStartEpochNanos,
        first().span().header().startTick(),
        1e9 / longest.ticksPerSecond(),
        interval(intervalIfUnstated),
        segments);
  }
}
