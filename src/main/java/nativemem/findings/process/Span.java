package nativemem.findings.process;

import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import nativemem.profile.Part;
import nativemem.profile.ProcessReading;
import org.jspecify.annotations.Nullable;

/**
 * The readings of one process, split at the end of its warm-up.
 *
 * <p>Every JVM grows while it loads classes, compiles and first touches its heap. So the first half
 * of its life counts as warm-up, and a part is judged by what it gained after that.
 */
final class Span {
  /** A part of a healthy JVM moves by several MiB, and by more in a large one. */
  static final long FLOOR_BYTES = 16L << 20;

  private static final double FLOOR_SHARE_OF_RESIDENT = 0.01;

  final List<ProcessReading> readings;
  final ProcessReading first;
  final ProcessReading last;

  /** The index of the reading nearest to the end of warm-up. */
  final int settledAt;

  final ProcessReading settled;

  /** Whether even that reading is from early in warm-up. */
  final boolean settledTooEarly;

  Span(List<ProcessReading> readings, @Nullable Long startEpochNanos) {
    this.readings = readings;
    first = readings.get(0);
    last = readings.get(readings.size() - 1);
    long start = Objects.requireNonNullElse(startEpochNanos, first.epochNanos());
    long life = last.epochNanos() - start;
    settledAt = nearest(readings, start + life / 2);
    settled = readings.get(settledAt);
    settledTooEarly = startEpochNanos != null && settled.epochNanos() < start + life / 4;
  }

  /** Never the last of several, so that there is something to compare with it. */
  private static int nearest(List<ProcessReading> readings, long epochNanos) {
    int at = 0;
    while (at < readings.size() - 2
        && readings.get(at + 1).epochNanos() - epochNanos
            <= epochNanos - readings.get(at).epochNanos()) {
      at++;
    }
    return at;
  }

  /** The least growth that counts. */
  long floor() {
    return Math.max(FLOOR_BYTES, Math.round(FLOOR_SHARE_OF_RESIDENT * last.resident()));
  }

  long sinceWarmUp(ToLongFunction<ProcessReading> figure) {
    return figure.applyAsLong(last) - figure.applyAsLong(settled);
  }

  long sinceWarmUp(Part part) {
    return last.bytes(part) - settled.bytes(part);
  }

  long nanosSinceWarmUp() {
    return last.epochNanos() - settled.epochNanos();
  }

  /** Whether the later half of the time since warm-up saw a fair share of its growth. */
  boolean continues(Part part) {
    ProcessReading middle =
        readings.get(nearest(readings, settled.epochNanos() + nanosSinceWarmUp() / 2));
    long late = sinceWarmUp(part);
    return late >= floor() && 5 * (last.bytes(part) - middle.bytes(part)) >= late;
  }
}
