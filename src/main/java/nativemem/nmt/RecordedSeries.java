package nativemem.nmt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import nativemem.profile.JvmMemorySample;

/** Groups the JDK's periodic NMT and resident-size events into snapshots. */
public final class RecordedSeries {
  /** The events of one period are stamped within this of each other. */
  private static final long SAME_MOMENT_NANOS = 50_000_000;

  private final String source;
  private final String process;
  private final TreeMap<Long, Long> resident = new TreeMap<>();
  private final List<Snapshot> snapshots = new ArrayList<>();

  private RecordedSeries(String source, String process, List<JvmMemorySample> samples) {
    this.source = source;
    this.process = process;
    List<JvmMemorySample> tracked = new ArrayList<>();
    for (JvmMemorySample sample : samples) {
      if (sample.kind() == JvmMemorySample.Kind.RESIDENT) {
        resident.put(sample.epochNanos(), sample.committed());
      } else {
        tracked.add(sample);
      }
    }
    if (tracked.isEmpty()) {
      for (long time : resident.keySet()) {
        add(time, Map.of());
      }
    } else {
      group(tracked);
    }
  }

  /**
   * One process after another, in the order of their first readings. With NMT off, the snapshots
   * hold the resident size alone.
   *
   * @param sources the name of the recording of each process
   */
  public static List<Snapshot> of(UnaryOperator<String> sources, List<JvmMemorySample> samples) {
    Map<String, List<JvmMemorySample>> byProcess = new LinkedHashMap<>();
    for (JvmMemorySample sample :
        samples.stream().sorted(Comparator.comparingLong(JvmMemorySample::epochNanos)).toList()) {
      byProcess.computeIfAbsent(sample.process(), process -> new ArrayList<>()).add(sample);
    }
    List<Snapshot> snapshots = new ArrayList<>();
    byProcess.forEach(
        (process, own) ->
            snapshots.addAll(new RecordedSeries(sources.apply(process), process, own).snapshots));
    return snapshots;
  }

  private void group(List<JvmMemorySample> samples) {
    Map<String, JvmMemorySample> moment = new LinkedHashMap<>();
    long start = samples.get(0).epochNanos();
    for (JvmMemorySample sample : samples) {
      JvmMemorySample earlier = moment.get(sample.category());
      boolean repeats = earlier != null && earlier.epochNanos() != sample.epochNanos();
      if (repeats || sample.epochNanos() - start > SAME_MOMENT_NANOS) {
        add(start, moment);
        moment.clear();
        start = sample.epochNanos();
      }
      moment.put(sample.category(), sample);
    }
    add(start, moment);
  }

  private void add(long time, Map<String, JvmMemorySample> moment) {
    Figures total = null;
    Map<String, Figures> categories = new LinkedHashMap<>();
    for (JvmMemorySample sample : moment.values()) {
      Figures figures = new Figures();
      figures.set(Figure.RESERVED, sample.reserved());
      figures.set(Figure.COMMITTED, sample.committed());
      if (sample.kind() == JvmMemorySample.Kind.TOTAL) {
        total = figures;
      } else if (sample.category().equals("Thread Stack")) {
        // Text reports count stacks as part of Thread.
        figures.set(Figure.STACK_RESERVED, sample.reserved());
        figures.set(Figure.STACK_COMMITTED, sample.committed());
        categories.merge("Thread", figures, Figures::plus);
      } else if (sample.reserved() != 0) {
        categories.merge(sample.category(), figures, Figures::plus);
      }
    }
    if (total == null) {
      total = categories.values().stream().reduce(new Figures(), Figures::plus);
    }
    if (!resident.isEmpty()) {
      total.set(Figure.RESIDENT, residentNearest(time));
    }
    snapshots.add(
        new Snapshot(
            source,
            " #" + (snapshots.size() + 1),
            process,
            time,
            Scale.B,
            total,
            false,
            categories,
            !categories.isEmpty(),
            false,
            null,
            true,
            null));
  }

  private long residentNearest(long time) {
    Map.Entry<Long, Long> before =
        Objects.requireNonNullElse(resident.floorEntry(time), resident.firstEntry());
    Map.Entry<Long, Long> after =
        Objects.requireNonNullElse(resident.ceilingEntry(time), resident.lastEntry());
    return (time - before.getKey() <= after.getKey() - time ? before : after).getValue();
  }
}
