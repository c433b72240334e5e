package nativemem.findings.process;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import nativemem.attribution.Analysis;
import nativemem.profile.Part;
import nativemem.profile.ProcessHistory;
import nativemem.profile.ProcessHistory.Trait;
import nativemem.profile.ProcessReading;
import nativemem.profile.Timeline;
import org.jspecify.annotations.Nullable;

/** Says which parts of one process grew by more than warm-up and a recording explain. */
public final class Account {

  /** The collector's tables, for one, grow by a few percent of what the heap does. */
  private static final double FLOOR_SHARE_OF_GROWTH = 0.1;

  /** More than warm-up leaves outside the JVM's own parts, so it counts whenever it happened. */
  private static final long LARGE_BYTES = 4 * Span.FLOOR_BYTES;

  private static final double LARGE_SHARE_OF_RESIDENT = 0.25;

  /** Fewer new threads than this are a pool at work, or old threads going deeper. */
  private static final int FLOOR_THREADS = 50;

  public final ProcessHistory history;

  /** The history's, with the recording's live blocks told apart where they were not. */
  public final List<ProcessReading> readings;

  /** Largest first. */
  public final List<Growth> growths = new ArrayList<>();

  /** How many processes there were readings of. */
  public final int processes;

  private final @Nullable LiveBytes live;
  private final Span span;
  private final ProcessReading first;
  private final ProcessReading last;

  /** Of several processes, the one with the most to explain, or else the largest. */
  public static @Nullable Account of(List<ProcessHistory> histories, @Nullable Analysis recording) {
    if (histories.isEmpty()) {
      return null; // Before any lambda is linked, which the usual report would wait for.
    }
    return histories.stream()
        .map(history -> new Account(history, recording, histories.size()))
        .max(
            Comparator.<Account>comparingLong(
                    account -> account.growths.stream().mapToLong(Growth::bytes).sum())
                .thenComparingLong(account -> account.last.resident()))
        .orElse(null);
  }

  private Account(ProcessHistory history, @Nullable Analysis recording, int processes) {
    this.history = history;
    this.processes = processes;
    Timeline timeline = recording == null ? null : recording.profile().timeline();
    live =
        recording == null || timeline == null ? null : new LiveBytes(recording, timeline, history);
    boolean needsRecording =
        history.has(Trait.MAPPED)
            ? !history.last().parts().containsKey(Part.ALLOCATOR)
            : !history.last().parts().containsKey(Part.MALLOC);
    readings =
        live != null && needsRecording && live.covers(history.first(), history.last())
            ? live.place(history.readings())
            : history.readings();
    span = new Span(readings, history.startEpochNanos());
    first = span.first;
    last = span.last;
    for (Part part : last.parts().keySet()) {
      if (readings.size() > 1 && hasGrown(part) && isUnexplained(part)) {
        growths.add(describe(part, growth(part)));
      }
    }
    growths.sort(Comparator.comparingLong(Growth::bytes).reversed());
  }

  /** From the first reading to the last. */
  public long growth(Part part) {
    return last.bytes(part) - first.bytes(part);
  }

  public long growth() {
    return last.resident() - first.resident();
  }

  /** Whether it grew, with no reading between early warm-up and the last to tell when. */
  public boolean mayBeWarmUp() {
    return span.settledTooEarly && growth() >= span.floor();
  }

  private boolean hasGrown(Part part) {
    long late = span.sinceWarmUp(reading -> own(reading, part)) - allowance(part);
    long whole = own(last, part) - own(first, part) - allowance(part);
    boolean large = whole >= Math.max(LARGE_BYTES, LARGE_SHARE_OF_RESIDENT * last.resident());
    boolean warmsUp = !List.of(Part.MAPPED_FILES, Part.ALLOCATOR, Part.OTHER).contains(part);
    // A part that only took over from another, as when blocks are freed, leaves RSS as it was.
    if (whole < Math.max((double) span.floor(), FLOOR_SHARE_OF_GROWTH * (double) growth())
        || growth() < span.floor()) {
      return false;
    }
    if (part == Part.OTHER && !tellsApart(Part.CLASSES) && span.settledAt > 0) {
      // It then holds the classes and code of a young JVM, which warm up for a long time.
      return late >= LARGE_BYTES;
    }
    return span.settledTooEarly
        ? large && part != Part.CLASSES
        : late >= span.floor() || (large && !warmsUp);
  }

  /** Without what the profiler itself took. */
  private static long own(ProcessReading reading, Part part) {
    return reading.bytes(part) - (part == Part.OTHER ? reading.profilerBytes() : 0);
  }

  private long allowance(Part part) {
    boolean holdsAllocator =
        part == Part.ALLOCATOR || (part == Part.OTHER && !tellsApart(Part.ALLOCATOR));
    return (part == Part.OTHER ? history.heapDoubt() : 0)
        + (holdsAllocator && live != null ? live.compilerScratch() : 0);
  }

  private boolean isUnexplained(Part part) {
    return switch (part) {
      case JAVA_HEAP -> heapHoldsMore() || heapCanPassLimit();
      case THREAD_STACKS ->
          span.continues(part)
              && span.sinceWarmUp(each -> Objects.requireNonNullElse(each.threads(), 0L))
                  >= FLOOR_THREADS;
      // A recording tells loaders that leak from an application that is still starting.
      case CLASSES -> span.continues(part) && (live == null || span.settledAt == 0);
      // The code cache has a fixed size, and fills slowly in every JVM.
      case CODE -> false;
      case MALLOC -> live == null || 2 * live.growth(span.settled, last) < span.sinceWarmUp(part);
      case ALLOCATOR, MAPPED_FILES, OTHER -> true;
    };
  }

  private boolean heapHoldsMore() {
    // With a map alone there is no telling. The JDK's events lack it if nothing was collected.
    return last.heapInUse() == null
        ? history.has(Trait.MAPPED) && live == null
        : new HeapUse(span, history).hasRisen();
  }

  /**
   * Whether the heap has grown since warm-up with no collection to tell what of that is garbage.
   */
  public boolean heapAwaitsCollection() {
    return last.heapInUse() != null
        && span.sinceWarmUp(Part.JAVA_HEAP) >= span.floor()
        && new HeapUse(span, history).isUncollectedSinceWarmUp();
  }

  /** Whether the process would pass its limit if the heap grew to its maximum. */
  public boolean heapCanPassLimit() {
    return history.limit() != null
        && history.maxHeap() != null
        && history.has(Trait.MAPPED)
        && last.resident()
                - last.bytes(Part.MAPPED_FILES)
                - last.bytes(Part.JAVA_HEAP)
                + history.maxHeap()
            > history.limit();
  }

  public boolean tellsApart(Part part) {
    return last.parts().containsKey(part);
  }

  /** A part's growth without warm-up's share: at most what its pace since then accounts for. */
  public Growth lastingGrowth(Part part) {

    double stretch =
        (double) (last.epochNanos() - first.epochNanos()) / Math.max(1, span.nanosSinceWarmUp());
    long atThatPace = Math.round((double) span.sinceWarmUp(part) * stretch);
    return describe(part, Math.min(growth(part), atThatPace));
  }

  private Growth describe(Part part, long bytes) {
    double seconds = span.nanosSinceWarmUp() / 1e9;
    boolean continues = span.continues(part);
    return new Growth(
        part,
        bytes,
        continues && history.has(Trait.TIMED) && seconds > 0
            ? Math.round(span.sinceWarmUp(part) / seconds)
            : null,
        continues);
  }

  /** Live bytes that the recording saw grow, and the most of them that can have become resident. */
  public record Untouched(long liveBytes, long residentBytes) {}

  /** Null unless that is under half of them. */
  public @Nullable Untouched untouched() {
    if (live == null || processes > 1 || !live.covers(first, last)) {
      return null;
    }
    long grown = live.at(last) - live.at(first);
    long resident = Math.max(0, growth(Part.MALLOC)) + Math.max(0, growth(Part.OTHER));
    return grown >= span.floor() && 2 * resident < grown ? new Untouched(grown, resident) : null;
  }
}
