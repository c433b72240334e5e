package nativemem.view.nmt;

import java.time.Instant;
import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.nmt.Figure;
import nativemem.nmt.Figures;
import nativemem.nmt.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * Every figure of every snapshot. A log may hold thousands, so each is built only when asked for.
 */
final class FullReadings extends AbstractList<NmtReport.Reading> {
  private final List<Snapshot> snapshots;

  FullReadings(List<Snapshot> snapshots) {
    this.snapshots = snapshots;
  }

  @Override
  public int size() {
    return snapshots.size();
  }

  @Override
  public NmtReport.Reading get(int index) {
    Snapshot snapshot = snapshots.get(index);
    Map<String, Map<String, Long>> categories = new LinkedHashMap<>();
    snapshot.categories().forEach((name, figures) -> categories.put(name, known(figures)));
    return new NmtReport.Reading(
        snapshot.name(),
        time(snapshot),
        snapshot.scale().name(),
        snapshot.complete() && snapshot.allSites(),
        snapshot.derived(),
        known(snapshot.total()),
        categories);
  }

  static @Nullable String time(Snapshot snapshot) {
    Long nanos = snapshot.epochNanos();
    return nanos == null ? null : Instant.ofEpochMilli(nanos / 1_000_000).toString();
  }

  private static Map<String, Long> known(Figures figures) {
    Map<String, Long> known = new LinkedHashMap<>();
    for (Figure figure : Figure.ALL) {
      if (figures.has(figure)) {
        known.put(figure.id, figures.sum(figure));
      }
    }
    return known;
  }
}
