package nativemem.view.nmt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import nativemem.compare.nmt.ComparedRuns;
import nativemem.compare.nmt.FigureRange;
import nativemem.nmt.Figure;
import nativemem.nmt.Snapshot;
import nativemem.view.ChartPoints;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** What a series shows between its ends: the points of its charts, and how far things moved. */
final class SeriesViews {
  /**
   * How a category's committed bytes moved over every report.
   *
   * @param range from its lowest to its highest
   * @param rise the most that it rose, from any report to a later one
   */
  record Movement(long range, long rise) {}

  private static final int MAX_POINTS = 200;

  /** The colours that a chart has, less one for the remaining categories. */
  private static final int MAX_LAYERS = 7;

  /** A layer under this share of the chart's height would be thinner than its own outline. */
  private static final double MIN_LAYER_SHARE = 0.005;

  private final List<Snapshot> series;
  private final List<Snapshot> points;

  SeriesViews(List<Snapshot> series) {
    this.series = series;
    this.points = series.size() < 2 ? List.of() : ChartPoints.thinned(series, MAX_POINTS);
  }

  /** The chart stacks categories in the order given. */
  NmtReport.@Nullable Series timeline(List<NmtReport.CategoryRow> categories) {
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
    long[] committed = line(point -> point.total().get(Figure.COMMITTED));
    long[] remaining = committed.clone();
    List<NmtReport.Layer> layers = new ArrayList<>();
    for (NmtReport.CategoryRow row : categories) {
      if (layers.size() < MAX_LAYERS
          && committed.length > 0
          && row.series().length > 0
          && NumberUtils.max(row.series()) >= NumberUtils.max(committed) * MIN_LAYER_SHARE) {
        layers.add(new NmtReport.Layer(row.name(), row.series()));
        Arrays.setAll(remaining, at -> Math.max(0, remaining[at] - row.series()[at]));
      }
    }
    return new NmtReport.Series(
        series.size(),
        names,
        seconds.size() == points.size() ? seconds : null,
        committed,
        line(point -> point.total().get(Figure.RESIDENT)),
        layers,
        remaining,
        NmtAnswer.FLOOR_BYTES);
  }

  long[] category(String name) {
    return line(point -> committed(point, name));
  }

  Movement movement(String name) {
    long lowest = Long.MAX_VALUE;
    long highest = 0;
    long rise = 0;
    for (Snapshot snapshot : series) {
      Long bytes = committed(snapshot, name);
      if (bytes != null) {
        lowest = Math.min(lowest, bytes);
        highest = Math.max(highest, bytes);
        rise = Math.max(rise, bytes - lowest);
      }
    }
    return new Movement(Math.max(0, highest - lowest), rise);
  }

  private static @Nullable Long committed(Snapshot snapshot, String category) {
    FigureRange range = ComparedRuns.category(snapshot, category, Figure.COMMITTED);
    return range == null ? null : range.value();
  }

  /** Empty unless every point is known: a gap has no height that would be true. */
  private long[] line(Function<Snapshot, @Nullable Long> figure) {
    long[] line = new long[points.size()];
    for (int at = 0; at < line.length; at++) {
      Long value = figure.apply(points.get(at));
      if (value == null) {
        return new long[0];
      }
      line[at] = value;
    }
    return line;
  }
}
