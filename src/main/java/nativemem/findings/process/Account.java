package nativemem.findings.process;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import nativemem.attribution.Analysis;
import nativemem.profile.Part;
import nativemem.profile.ProcessHistory;
import nativemem.profile.ProcessHistory.Trait;
import nativemem.profile.ProcessReading;
import nativemem.profile.Timeline;
import org.jspecify.annotations.Nullable;

/**
 * Says which parts of one process grew.
 *
 * <p>Every JVM grows while it loads classes, compiles and first touches its heap. So the first half
 * of its life counts as warm-up, and a part is judged by what it gained after that.
 */
public final class Account {
  /** A part of a healthy JVM moves by several MiB, and by more in a large one. */
  private static final long FLOOR_BYTES = 16L << 20;

  private static final double FLOOR_SHARE_OF_RESIDENT = 0.01;

  /** The collector's tables, for one, grow by a few percent of what the heap does. */
  private static final double FLOOR_SHARE_OF_GROWTH = 0.1;

  /** More than warm-up leaves outside the JVM's own parts, so it counts whenever it happened. */
  private static final long LARGE_BYTES = 4 * FLOOR_BYTES;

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
  private final ProcessReading first;
  private final ProcessReading last;

  /** The reading nearest to the end of warm-up. */
  private final int settled;

  private final boolean judgedInWarmUp;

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
    first = readings.get(0);
    last = readings.get(readings.size() - 1);
    long start = Objects.requireNonNullElse(history.startEpochNanos(), first.epochNanos());
    long life = last.epochNanos() - start;
    settled = nearest(start + life / 2);
    judgedInWarmUp =
        history.startEpochNanos() != null && readings.get(settled).epochNanos() < start + life / 4;
    for (Part part : last.parts().keySet()) {
      if (readings.size() > 1 && hasGrown(part) && isUnexplained(part)) {
        growths.add(describe(part, growth(part)));
      }
    }
    growths.sort(Comparator.comparingLong(Growth::bytes).reversed());
  }

  /** Never the last of several, so that there is something to compare with it. */
  private int nearest(long epochNanos) {
    int at = 0;
    while (at < readings.size() - 2
        && readings.get(at + 1).epochNanos() - epochNanos
            <= epochNanos - readings.get(at).epochNanos()) {
      at++;
    }
    return at;
  }

  /** From the first reading to the last. */
  public long growth(Part part) {
    return last.bytes(part) - first.bytes(part);
  }

  public long growth() {
    return last.resident() - first.resident();
  }

  private long sinceWarmUp(ToLongFunction<ProcessReading> figure) {
    return figure.applyAsLong(last) - figure.applyAsLong(readings.get(settled));
  }

  private long floor() {
    return Math.max(FLOOR_BYTES, Math.round(FLOOR_SHARE_OF_RESIDENT * last.resident()));
  }

  private boolean hasGrown(Part part) {
    long late = sinceWarmUp(reading -> own(reading, part)) - allowance(part);
    long whole = own(last, part) - own(first, part) - allowance(part);
    boolean large = whole >= Math.max(LARGE_BYTES, LARGE_SHARE_OF_RESIDENT * last.resident());
    boolean warmsUp = !List.of(Part.MAPPED_FILES, Part.ALLOCATOR, Part.OTHER).contains(part);
    // A part that only took over from another, as when blocks are freed, leaves RSS as it was.
    if (whole < Math.max((double) floor(), FLOOR_SHARE_OF_GROWTH * (double) growth())
        || growth() < floor()) {
      return false;
    }
    if (part == Part.OTHER && !tellsApart(Part.CLASSES) && settled > 0) {
      // It then holds the classes and code of a young JVM, which warm up for a long time.
      return late >= LARGE_BYTES;
    }
    return judgedInWarmUp ? large && part != Part.CLASSES : late >= floor() || (large && !warmsUp);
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
          continues(part)
              && sinceWarmUp(each -> Objects.requireNonNullElse(each.threads(), 0L))
                  >= FLOOR_THREADS;
      // A recording tells loaders that leak from an application that is still starting.
      case CLASSES -> continues(part) && (live == null || settled == 0);
      // The code cache has a fixed size, and fills slowly in every JVM.
      case CODE -> false;
      case MALLOC ->
          live == null
              || 2 * live.growth(readings.get(settled), last)
                  < sinceWarmUp(reading -> reading.bytes(part));
      case ALLOCATOR, MAPPED_FILES, OTHER -> true;
    };
  }

  /** A heap's RSS also grows while garbage first passes through it. Its low points do not. */
  private boolean heapHoldsMore() {
    if (last.heapInUse() == null) {
      // With a map alone there is no telling. The JDK's events lack it if nothing was collected.
      return history.has(Trait.MAPPED) && live == null;
    }
    if (!history.has(Trait.HEAP_USE_HAS_GARBAGE) && sinceWarmUp(Account::inUse) == 0) {
      return lastCollectionFreedLittle();
    }
    int third = Math.max(1, (readings.size() - settled) / 3);
    long before = leastInUse(readings.subList(settled, settled + third));
    long after = leastInUse(readings.subList(readings.size() - third, readings.size()));
    long touched = sinceWarmUp(reading -> reading.bytes(Part.JAVA_HEAP)) / views();
    // A JVM that is still starting keeps a small share of what it makes.
    return after - before >= Math.max(floor(), touched / 4);
  }

  /** For when none has run since warm-up. Start-up, unlike a leak, leaves mostly garbage. */
  private boolean lastCollectionFreedLittle() {
    int before = settled;
    while (before > 0 && inUse(readings.get(before)) == inUse(last)) {
      before--;
    }
    long kept = inUse(last) - inUse(first);
    long touched = readings.get(before).bytes(Part.JAVA_HEAP) - first.bytes(Part.JAVA_HEAP);
    return kept >= 2 * floor() && 3 * kept >= 2 * touched / views();
  }

  private int views() {
    return history.has(Trait.HEAP_MAPPED_THRICE) ? 3 : 1;
  }

  private static long inUse(ProcessReading reading) {
    return Objects.requireNonNullElse(reading.heapInUse(), 0L);
  }

  private static long leastInUse(List<ProcessReading> some) {
    return some.stream().mapToLong(Account::inUse).min().orElse(0);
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

  /** Whether the later half of the time since warm-up saw a fair share of its growth. */
  private boolean continues(Part part) {
    long from = readings.get(settled).epochNanos();
    int middle = nearest(from + (last.epochNanos() - from) / 2);
    long late = sinceWarmUp(reading -> reading.bytes(part));
    return late >= floor() && 5 * (last.bytes(part) - readings.get(middle).bytes(part)) >= late;
  }

  public boolean tellsApart(Part part) {
    return last.parts().containsKey(part);
  }

  /** A part's growth without warm-up's share: at most what its pace since then accounts for. */
  public Growth lastingGrowth(Part part) {
    long from = readings.get(settled).epochNanos();
    double stretch =
        (double) (last.epochNanos() - first.epochNanos()) / Math.max(1, last.epochNanos() - from);
    long atThatPace = Math.round((double) sinceWarmUp(reading -> reading.bytes(part)) * stretch);
    return describe(part, Math.min(growth(part), atThatPace));
  }

  private Growth describe(Part part, long bytes) {
    double seconds = sinceWarmUp(ProcessReading::epochNanos) / 1e9;
    boolean continues = continues(part);
    return new Growth(
        part,
        bytes,
        continues && history.has(Trait.TIMED) && seconds > 0
            ? Math.round(sinceWarmUp(reading -> reading.bytes(part)) / seconds)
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
    return grown >= floor() && 2 * resident < grown ? new Untouched(grown, resident) : null;
  }
}
