package nativemem.jfr;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each chunk to the scanner if it can take it, and otherwise to the JDK's API. */
final class ChunkReader {
  private final Problems problems;
  private final LongConsumer progress;
  private final boolean useScanner;
  private volatile @Nullable Metadata lastMetadata;

  ChunkReader(Problems problems, LongConsumer progress, boolean useScanner) {
    this.problems = problems;
    this.progress = progress;
    this.useScanner = useScanner;
  }

  /** The readable chunks, in the order of their files. Chunks stand alone, so cores share them. */
  List<Chunk> read(List<Source> sources) throws IOException {
    List<ChunkSpan> spans = new ArrayList<>();
    for (Source source : sources) {
      spans.addAll(ChunkSpan.locate(source, problems));
    }
    spans = withoutRepeats(spans);
    try {
      return (spans.size() > 1 ? spans.parallelStream() : spans.stream())
          .flatMap(this::read)
          .toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** A chunk given twice counts once. Of an early and a late copy of one, the longer is kept. */
  private static List<ChunkSpan> withoutRepeats(List<ChunkSpan> spans) {
    Map<String, ChunkSpan> distinct = new LinkedHashMap<>();
    for (ChunkSpan span : spans) {
      String start = span.header().startEpochNanos() + "/" + span.header().startTick();
      distinct.merge(
          start, span, (first, second) -> second.length() > first.length() ? second : first);
    }
    return new ArrayList<>(distinct.values());
  }

  private Stream<Chunk> read(ChunkSpan span) {
    ChunkHeader header = span.header();
    if (!span.isWhole()) {
      problems.report(
          span.source(),
          !header.isFinished()
              ? Problem.UNFINISHED
              : header.size() > span.length() ? Problem.CUT : Problem.WRONG_SIZE);
    }
    try {
      Layout layout = useScanner ? layout(span) : null;
      return Stream.of(
          layout != null
              ? new ScannedChunk(span, layout, problems, progress)
              : new JdkChunk(span, problems));
    } catch (MalformedException e) {
      if (span.isWhole()) {
        problems.report(span.source(), Problem.UNREADABLE_CHUNK);
      }
      return Stream.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** async-profiler, unlike the JDK, writes the metadata straight after the header. */
  private @Nullable Layout layout(ChunkSpan span) throws IOException {
    if (span.header().isFinished() && span.header().metadataOffset() != ChunkHeader.BYTES) {
      return null;
    }
    try (FileChannel file = FileChannel.open(span.source().path())) {
      Metadata metadata =
          Metadata.parse(
              span.loadEvent(file, span.offset() + ChunkHeader.BYTES, Metadata.MAX_BYTES),
              lastMetadata);
      lastMetadata = metadata;
      return Layout.of(metadata);
    }
  }
}
