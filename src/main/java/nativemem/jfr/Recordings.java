package nativemem.jfr;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import nativemem.ledger.Catalog;
import nativemem.ledger.Ledger;
import nativemem.profile.InputException;
import nativemem.profile.JvmMemorySample;
import nativemem.profile.Method;
import nativemem.profile.ProcessHistory;
import nativemem.profile.Profile;
import nativemem.profile.RecordingInfo;
import nativemem.profile.Selection;
import nativemem.profile.Stacks;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/** JFR files that have been surveyed, and can be replayed into a {@link Profile}. */
public final class Recordings {
  private final List<Source> sources;
  private final List<Warning> unpacking;
  private final Problems problems = new Problems();
  private final List<Chunk> chunks;
  private final List<RecordedRun> runs;
  private final List<ProcessHistory> readings = new ArrayList<>();
  private @Nullable Catalog catalog;

  /**
   * Surveys the files.
   *
   * @param unpacking what went wrong in getting them out of archives
   * @param progress told of bytes as they are read, from any thread; a replay reads them again
   */
  public Recordings(List<Source> sources, List<Warning> unpacking, LongConsumer progress)
      throws IOException {
    this(sources, unpacking, progress, true);
  }

  /** Without the scanner, the JDK's API reads everything: the reference for the scanner's tests. */
  Recordings(
      List<Source> sources, List<Warning> unpacking, LongConsumer progress, boolean useScanner)
      throws IOException {
    this.sources = sources;
    this.unpacking = unpacking;
    this.chunks = new ChunkReader(problems, progress, useScanner).read(sources);
    this.runs = RecordedRun.group(chunks);
  }

  /** When one process was recorded. */
  public record Period(String process, long startEpochNanos, long endEpochNanos) {
    /** One process has one profiler, so recordings that overlap only look alike. */
    public boolean takesTurnsWith(Period other) {
      return !process.isEmpty()
          && process.equals(other.process)
          && (endEpochNanos <= other.startEpochNanos || other.endEpochNanos <= startEpochNanos);
    }
  }

  /** Null if the files hold several processes. */
  public @Nullable Period period() {
    if (runs.size() > 1 || chunks.isEmpty()) {
      return null;
    }
    return new Period(
        chunks.stream()
            .map(chunk -> chunk.facts().process())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(""),
        chunks.get(0).startEpochNanos(),
        chunks.get(chunks.size() - 1).endEpochNanos());
  }

  public boolean hasAllocations() {
    return !runs.isEmpty();
  }

  /** The NMT and resident-size readings that the JDK recorded, in file order. */
  public List<JvmMemorySample> memorySamples() {
    List<JvmMemorySample> samples = new ArrayList<>();
    forEachChunk(
        (process, facts) -> facts.memorySamples.forEach(sample -> samples.add(sample.in(process))));
    return samples;
  }

  private void forEachChunk(BiConsumer<String, ChunkFacts> withProcess) {
    String process = "";
    ChunkHeader lastSampled = null;
    for (Chunk chunk : chunks) {
      if (!chunk.facts().memorySamples.isEmpty()) {
        ChunkHeader header = chunk.span().header();
        if (lastSampled != null && !header.sharesClockWith(lastSampled)) {
          process = "begun at " + header.startEpochNanos();
        }
        lastSampled = header;
      }
      // Otherwise, a chunk that does not name its process continues the one before it.
      process = chunk.facts().jvm == null ? process : String.valueOf(chunk.facts().process());
      withProcess.accept(process, chunk.facts());
    }
  }

  /** Takes readings that came beside the recordings. They are finer than the JDK's events. */
  public void addReadings(List<ProcessHistory> histories) {
    readings.addAll(histories);
  }

  public List<ProcessHistory> processes() {
    if (!readings.isEmpty()) {
      return readings;
    }
    Map<String, Gauges> byProcess = new TreeMap<>();
    forEachChunk(
        (process, facts) ->
            byProcess.computeIfAbsent(process, any -> new Gauges()).addAll(facts.gauges));
    return byProcess.values().stream().map(Gauges::history).filter(Objects::nonNull).toList();
  }

  /** What has been found wrong with the files so far. */
  public List<Warning> damage() {
    List<Warning> warnings = new ArrayList<>(unpacking);
    warnings.addAll(problems.warnings(Problems.adviceOnKills(chunks)));
    return warnings;
  }

  /**
   * Reads the names of the stacks, which a replay then goes by.
   *
   * @param preview told of a chunk's methods before its stacks are read
   * @throws InputException if there is no allocation to report on
   */
  public Stacks stacks(Consumer<List<Method>> preview) throws IOException {
    return catalog(preview).stacks();
  }

  private Catalog catalog(Consumer<List<Method>> preview) throws IOException {
    for (Chunk chunk : chunks) {
      if (chunk.facts().weighted) {
        throw new InputException(
            chunk.span().source().name(),
            "This is a recording of Datadog's profiler, whose weighted samples would be misread. Record with async-profiler, as `nativemem-report record` does.");
      }
    }
    if (runs.isEmpty()) {
      throw nothingToReport();
    }
    if (catalog == null) {
      catalog = new Catalog();
      for (RecordedRun run : runs) {
        for (RecordedSession session : run.sessions()) {
          session.readNames(catalog, preview);
        }
      }
    }
    return catalog;
  }

  /**
   * Replays the events.
   *
   * @param interval the sampling interval of recordings that do not state theirs
   * @param allocatedOnly skips matching frees, which leaves the other measures unknown
   */
  public Profile replay(Selection selection, @Nullable Long interval, boolean allocatedOnly)
      throws IOException {
    Catalog names = catalog(methods -> {});
    long intervalIfUnstated = interval == null ? 0 : interval;
    RecordingInfo info = info(intervalIfUnstated);
    Ledger ledger =
        new Ledger(
            names,
            selection,
            info.interval(),
            !allocatedOnly && runs.stream().allMatch(RecordedRun::hasFrees));
    for (RecordedRun run : runs) {
      ledger.replay(run.toLedger(intervalIfUnstated));
    }
    List<Warning> warnings = damage();
    List<ProcessHistory> processes = processes();
    warnings.addAll(Weaknesses.of(runs, interval, ledger, processes));

    return ledger.close(processes, info, warnings);
  }

  private InputException nothingToReport() {
    for (Warning damage : damage()) {
      return new InputException(
          String.valueOf(damage.source()), "No allocation could be read. " + damage.message());
    }
    return new InputException(
        sources.get(0).name(),
        "The recording has no native allocations (no profiler.Malloc events). Record with async-profiler 4.0 or later and its `nativemem` option.");
  }

  private RecordingInfo info(long intervalIfUnstated) {
    long duration = 0;
    long interval = 0;
    boolean endIsLost = false;
    for (RecordedRun run : runs) {
      duration += run.durationNanos();
      endIsLost |= run.endIsLost();
      for (RecordedSession session : run.sessions()) {
        interval = Math.max(interval, session.interval(intervalIfUnstated));
      }
    }
    Set<String> libraries = new TreeSet<>();
    for (Chunk chunk : chunks) {
      libraries.addAll(chunk.facts().libraries);
    }
    RecordedSession first = runs.get(0).sessions().get(0);
    Map<String, String> settings = new TreeMap<>(first.opening.settings);
    String version = settings.remove("version");
    List<String> names = sources.stream().map(Source::name).sorted().distinct().toList();
    return new RecordingInfo(
        names,
        first.startEpochNanos(),
        duration,
        endIsLost,
        runs.size(),
        chunks.size(),
        interval,
        version,
        first.host.jvm,
        first.host.os,
        settings,
        List.copyOf(libraries));
  }
}
