package nativemem.view.process;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import nativemem.findings.process.Account;
import nativemem.profile.Part;
import nativemem.profile.ProcessHistory;
import nativemem.profile.ProcessHistory.Trait;
import nativemem.profile.ProcessReading;
import nativemem.view.ChartPoints;
import org.jspecify.annotations.Nullable;

/**
 * The resident memory of one process. docs/process.md describes every field.
 *
 * <p>Sizes are those at the last reading. Growth is since the first, and null if there is only one.
 *
 * @param parts they add up to {@code resident}, also at each point of {@code series}
 * @param start when the first reading was taken; null, like {@code seconds}, without times
 * @param seconds for each point of a series, since the first; null if the readings have no times
 * @param measured false if the parts are estimated, for want of a memory map
 * @param processes how many were read, of which this is one
 */
public record ProcessView(
    long resident,
    @Nullable Long growth,
    List<PartRow> parts,
    @Nullable Long limit,
    @Nullable Long maxHeap,
    boolean heapCanPassLimit,
    boolean heapAwaitsCollection,
    List<FileRow> mappedFiles,
    @Nullable Change threads,
    @Nullable Change heapInUse,
    Account.@Nullable Untouched untouched,
    int readings,
    long[] series,
    @Nullable String start,
    @Nullable List<Double> seconds,
    boolean measured,
    List<String> traits,
    int processes,
    @Nullable Long droppedEvents,
    long profilerBytes) {
  /** As many as a chart can show. */
  private static final int MAX_POINTS = 128;

  private static final int MAX_FILES = 5;

  private static final Map<Part, String> TITLES =
      Map.of(
          Part.JAVA_HEAP, "Java heap",
          Part.CLASSES, "Classes",
          Part.CODE, "Compiled code",
          Part.THREAD_STACKS, "Thread stacks",
          Part.MALLOC, "Malloc",
          Part.ALLOCATOR, "Freed, kept by glibc",
          Part.MAPPED_FILES, "Mapped files",
          Part.OTHER, "Unexplained");

  /** One part of RSS. */
  public record PartRow(
      String kind, String title, long bytes, @Nullable Long growth, long[] series) {}

  /** One file's resident bytes, or those of the files whose names differ at a {@code *}. */
  public record FileRow(String name, long bytes, @Nullable Long growth) {}

  /** A figure at the first reading and at the last. */
  public record Change(long first, long last) {
    static @Nullable Change of(@Nullable Long first, @Nullable Long last) {
      return first == null || last == null ? null : new Change(first, last);
    }
  }

  public static ProcessView of(Account account) {
    ProcessHistory history = account.history;
    List<ProcessReading> points = ChartPoints.thinned(account.readings, MAX_POINTS);
    ProcessReading first = points.get(0);
    ProcessReading last = points.get(points.size() - 1);
    boolean several = points.size() > 1;
    List<PartRow> parts = new ArrayList<>();
    for (Part part : Part.values()) {
      if (last.parts().containsKey(part)) {
        parts.add(
            new PartRow(
                part.id(),
                TITLES.getOrDefault(part, ""),
                last.bytes(part),
                several ? account.growth(part) : null,
                series(points, reading -> reading.bytes(part))));
      }
    }
    return new ProcessView(
        last.resident(),
        several ? account.growth() : null,
        parts,
        history.limit(),
        history.maxHeap(),
        account.heapCanPassLimit(),
        account.heapAwaitsCollection(),
        files(first, last, several),
        Change.of(first.threads(), last.threads()),
        Change.of(first.heapInUse(), last.heapInUse()),
        account.untouched(),
        account.readings.size(),
        series(points, ProcessReading::resident),
        history.has(Trait.TIMED) ? Instant.EPOCH.plusNanos(first.epochNanos()).toString() : null,
        history.has(Trait.TIMED)
            ? points.stream()
                .map(each -> Math.round((each.epochNanos() - first.epochNanos()) / 1e6) / 1e3)
                .toList()
            : null,
        history.has(Trait.MAPPED),
        history.traits().stream().sorted().map(Trait::id).toList(),
        account.processes,
        history.droppedEvents(),
        last.profilerBytes());
  }

  private static long[] series(List<ProcessReading> points, ToLongFunction<ProcessReading> figure) {
    return points.stream().mapToLong(figure).toArray();
  }

  /** By growth, and then by size. */
  private static List<FileRow> files(ProcessReading first, ProcessReading last, boolean several) {
    List<FileRow> rows = new ArrayList<>();
    last.mappedFiles()
        .forEach(
            (name, bytes) ->
                rows.add(
                    new FileRow(
                        name,
                        bytes,
                        several ? bytes - first.mappedFiles().getOrDefault(name, 0L) : null)));
    // Whole MiB of growth, so that a few pages do not put a small file before a large one.
    rows.sort(
        Comparator.<FileRow>comparingLong(row -> row.growth == null ? 0 : -(row.growth / (1 << 20)))
            .thenComparingLong(row -> -row.bytes)
            .thenComparing(FileRow::name));
    return rows.subList(0, Math.min(MAX_FILES, rows.size()));
  }
}
