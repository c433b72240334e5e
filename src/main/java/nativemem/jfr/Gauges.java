package nativemem.jfr;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import nativemem.profile.Part;
import nativemem.profile.ProcessHistory;
import nativemem.profile.ProcessHistory.Trait;
import nativemem.profile.ProcessReading;
import org.jspecify.annotations.Nullable;

/** The JDK's own events about the whole process, from which the parts of RSS are estimated. */
final class Gauges {
  private enum Gauge {
    RESIDENT,
    HEAP_USED,
    HEAP_AFTER_COLLECTION,
    HEAP_COMMITTED,
    HEAP_MAX,
    THREADS,
    LIMIT,
    START_MILLIS,
    STACKS,
    CLASS,
    METASPACE,
    CODE
  }

  private static final Map<String, Gauge> NMT_CATEGORIES =
      Map.of(
          "Thread Stack", Gauge.STACKS,
          "Class", Gauge.CLASS,
          "Metaspace", Gauge.METASPACE,
          "Code", Gauge.CODE);

  private final Map<Gauge, NavigableMap<Long, Long>> values = new EnumMap<>(Gauge.class);

  void accept(String eventType, Fields event, ChunkHeader header) {
    Map<Gauge, String> fields =
        switch (eventType) {
          case "jdk.ResidentSetSize" -> Map.of(Gauge.RESIDENT, "size");
          case "jdk.JavaThreadStatistics" -> Map.of(Gauge.THREADS, "activeCount");
          case "jdk.ContainerConfiguration" -> Map.of(Gauge.LIMIT, "memoryLimit");
          case "jdk.JVMInformation" -> Map.of(Gauge.START_MILLIS, "jvmStartTime");
          case "jdk.GCHeapMemoryUsage" ->
              Map.of(
                  Gauge.HEAP_USED,
                  "used",
                  Gauge.HEAP_COMMITTED,
                  "committed",
                  Gauge.HEAP_MAX,
                  "max");
          case "jdk.GCHeapSummary" ->
              Map.of(
                  event.text("when").startsWith("After")
                      ? Gauge.HEAP_AFTER_COLLECTION
                      : Gauge.HEAP_USED,
                  "heapUsed",
                  Gauge.HEAP_COMMITTED,
                  "heapSpace.committedSize");
          case "jdk.NativeMemoryUsage" -> {
            Gauge category = NMT_CATEGORIES.get(event.text("type"));
            yield category == null ? Map.of() : Map.of(category, "committed");
          }
          default -> Map.of();
        };
    for (Map.Entry<Gauge, String> field : fields.entrySet()) {
      long value = event.number(field.getValue());
      if (value > 0) {
        long time = header.startEpochNanos() + header.nanosAt(event.number("startTime"));
        series(field.getKey()).put(time, value);
      }
    }
  }

  void addAll(Gauges other) {
    other.values.forEach((gauge, series) -> series(gauge).putAll(series));
  }

  private NavigableMap<Long, Long> series(Gauge gauge) {
    return values.computeIfAbsent(gauge, any -> new TreeMap<>());
  }

  /** Null if the JDK did not record RSS. */
  @Nullable ProcessHistory history() {
    if (series(Gauge.RESIDENT).isEmpty()) {
      return null;
    }
    // The most that the heap has ever held is about what has been touched of it.
    long[] highest = {0};
    series(Gauge.HEAP_USED).replaceAll((time, used) -> highest[0] = Math.max(highest[0], used));
    List<ProcessReading> readings = new ArrayList<>();
    series(Gauge.RESIDENT).forEach((time, resident) -> readings.add(reading(time, resident)));
    Long committed = at(Gauge.HEAP_COMMITTED, Long.MAX_VALUE);
    Long start = at(Gauge.START_MILLIS, Long.MAX_VALUE);
    Set<Trait> traits = EnumSet.of(Trait.TIMED);
    return new ProcessHistory(
        readings,
        traits,
        start == null ? null : start * 1_000_000,
        at(Gauge.LIMIT, Long.MAX_VALUE),
        at(Gauge.HEAP_MAX, Long.MAX_VALUE),
        // A collector that moves objects may have touched as much again.
        committed == null ? 0 : Math.max(0, Math.min(highest[0], committed - highest[0])),
        null);
  }

  private ProcessReading reading(long time, long resident) {
    Map<Part, Long> parts = new EnumMap<>(Part.class);
    parts.put(Part.OTHER, resident);
    take(parts, Part.CLASSES, at(Gauge.CLASS, time));
    take(parts, Part.CLASSES, at(Gauge.METASPACE, time));
    take(parts, Part.CODE, at(Gauge.CODE, time));
    take(parts, Part.THREAD_STACKS, at(Gauge.STACKS, time));
    take(parts, Part.JAVA_HEAP, at(Gauge.HEAP_USED, time));
    return new ProcessReading(
        time, parts, Map.of(), at(Gauge.THREADS, time), at(Gauge.HEAP_AFTER_COLLECTION, time), 0);
  }

  private static void take(Map<Part, Long> parts, Part part, @Nullable Long wanted) {
    if (wanted != null) {
      Part.move(parts, Part.OTHER, part, wanted);
    }
  }

  /** On the line between the nearest values; null if there are none. */
  private @Nullable Long at(Gauge gauge, long time) {
    Map.Entry<Long, Long> before = series(gauge).floorEntry(time);
    Map.Entry<Long, Long> after = series(gauge).higherEntry(time);
    if (before == null || after == null) {
      return before != null ? before.getValue() : after != null ? after.getValue() : null;
    }
    double share = (double) (time - before.getKey()) / (after.getKey() - before.getKey());
    return before.getValue() + Math.round(share * (after.getValue() - before.getValue()));
  }
}
