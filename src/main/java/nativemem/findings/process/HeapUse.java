package nativemem.findings.process;

import java.util.List;
import java.util.Objects;
import nativemem.profile.Part;
import nativemem.profile.ProcessHistory;
import nativemem.profile.ProcessHistory.Trait;
import nativemem.profile.ProcessReading;

/** Tells a heap that holds more from one whose RSS grows as garbage first passes through it. */
record HeapUse(Span span, ProcessHistory history) {
  /** Garbage does not raise the low points. */
  boolean hasRisen() {
    if (isUncollectedSinceWarmUp()) {
      return goesOnAsBeforeLastCollection();
    }
    List<ProcessReading> late = span.readings.subList(span.settledAt, span.readings.size());
    int third = Math.max(1, late.size() / 3);
    long before = leastInUse(late.subList(0, third));
    long after = leastInUse(late.subList(late.size() - third, late.size()));
    long touched = span.sinceWarmUp(Part.JAVA_HEAP) / views();
    // A JVM that is still starting keeps a small share of what it makes.
    return after - before >= Math.max(span.floor(), touched / 4);
  }

  boolean isUncollectedSinceWarmUp() {
    return !history.has(Trait.HEAP_USE_HAS_GARBAGE) && span.sinceWarmUp(HeapUse::inUse) == 0;
  }

  /**
   * For when none has run since warm-up. New objects are taken to be kept if the last collection
   * found most so, and the heap has filled at much the same pace since. Start-up is faster.
   */
  private boolean goesOnAsBeforeLastCollection() {
    int before = span.settledAt;
    while (before > 0 && inUse(span.readings.get(before)) == inUse(span.last)) {
      before--;
    }
    long kept = inUse(span.last) - inUse(span.first);
    long touched =
        span.readings.get(before).bytes(Part.JAVA_HEAP) - span.first.bytes(Part.JAVA_HEAP);
    // Going by the readings alone is rough, and so takes more.
    boolean keptMost =
        history.has(Trait.LAST_COLLECTION_KEPT_MOST)
            || (kept >= 2 * span.floor() && 3 * kept >= 2 * touched / views());
    double nanosUntilThen = span.readings.get(before + 1).epochNanos() - span.first.epochNanos();
    return keptMost
        && 2.0 * (double) span.sinceWarmUp(Part.JAVA_HEAP) * nanosUntilThen
            >= (double) kept * (double) span.nanosSinceWarmUp();
  }

  private int views() {
    return history.has(Trait.HEAP_MAPPED_THRICE) ? 3 : 1;
  }

  private static long inUse(ProcessReading reading) {
    return Objects.requireNonNullElse(reading.heapInUse(), 0L);
  }

  private static long leastInUse(List<ProcessReading> some) {
    return some.stream().mapToLong(HeapUse::inUse).min().orElse(0);
  }
}
