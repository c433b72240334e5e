package nativemem.view.nmt;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import nativemem.compare.nmt.Level;
import nativemem.compare.nmt.Side;
import nativemem.nmt.Figure;
import nativemem.nmt.Snapshot;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Picks the points of a series that charts and sparklines show. */
final class SeriesViews {
  private static final int MAX_POINTS = 200;

  private final int reports;
  private final List<Snapshot> points = new ArrayList<>();

  SeriesViews(List<Snapshot> series) {
    this.reports = series.size();
    int count = series.size() < 2 ? 0 : Math.min(series.size(), MAX_POINTS);
    for (long point = 0; point < count; point++) {
      points.add(series.get((int) (point * (series.size() - 1) / (count - 1))));
    }
  }

  NmtReport.@Nullable Series timeline() {
    if (points.isEmpty()) {
      return null;
    }
    List<String> names = new ArrayList<>();
    List<Double> seconds = new ArrayList<>();
    Long start = points.get(0).epochNanos();
    for (Snapshot point : points) {
      names.add(point.name());
      Long time = point.epochNanos();
      if (start != null && time != null) {
        seconds.add((time - start) / 1e9);
      }
    }
    return new NmtReport.Series(
        reports,
        names,
        seconds.size() == points.size() ? seconds : null,
        total(Figure.COMMITTED),
        total(Figure.RESIDENT));
  }

  long[] category(String name) {
    List<@Nullable Long> values = new ArrayList<>();
    for (Snapshot point : points) {
      Level level = Side.category(point, name, Figure.COMMITTED);
      values.add(level == null ? null : level.value());
    }
    return bridged(values);
  }

  private long[] total(Figure figure) {
    List<@Nullable Long> values = new ArrayList<>();
    for (Snapshot point : points) {
      values.add(point.total().get(figure));
    }
    return bridged(values);
  }

  /** A gap repeats its neighbour, so that it does not look like a fall. All gaps give nothing. */
  private static long[] bridged(List<@Nullable Long> values) {
    Long known = ObjectUtils.firstNonNull(values.toArray(new Long[0]));
    long[] line = new long[known == null ? 0 : values.size()];
    for (int at = 0; at < line.length; at++) {
      line[at] = Objects.requireNonNullElse(values.get(at), at == 0 ? known : line[at - 1]);
    }
    return line;
  }
}
