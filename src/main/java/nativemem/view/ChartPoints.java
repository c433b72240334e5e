package nativemem.view;

import java.util.ArrayList;
import java.util.List;

/** Picks the points of a series that a chart has room for. */
public final class ChartPoints {
  private ChartPoints() {}

  /** At most so many, evenly spaced, with the first and the last among them. */
  public static <T> List<T> thinned(List<T> series, int limit) {
    if (series.size() <= limit) {
      return series;
    }
    List<T> points = new ArrayList<>();
    for (long point = 0; point < limit; point++) {
      points.add(series.get((int) (point * (series.size() - 1) / (limit - 1))));
    }
    return points;
  }
}
