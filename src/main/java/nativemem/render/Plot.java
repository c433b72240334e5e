package nativemem.render;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * The geometry of a chart of bytes, for SVG, in a square of {@link #SIDE} units.
 *
 * @param top the bytes at the upper edge
 * @param ticks round numbers of bytes, from zero to the top
 * @param lines for each series, the {@code points} of a polyline
 * @param areas for each series, the {@code points} of the polygon between it and the one below
 */
record Plot(long top, List<Long> ticks, List<String> lines, List<String> areas) {
  private static final int SIDE = 1000;
  private static final int MAX_STEPS = 5;

  /** Two of this length fit side by side on a phone. */
  private static final int LABEL_LENGTH = 17;

  private static final int[] ROUND_STEPS = {1, 2, 5, 10, 20, 50, 100, 200};

  /**
   * @param positions where each value is along the horizontal axis, from zero to one
   * @param stacked how many of the series, from the first, lie on top of each other
   * @param atLeast bytes that the axis must reach
   */
  static Plot of(List<double[]> series, double[] positions, int stacked, double atLeast) {
    double highest = atLeast;
    for (int at = 0; at < series.size(); at++) {
      double[] values = series.get(at);
      for (int i = 0; i < values.length; i++) {
        values[i] += at > 0 && at < stacked ? series.get(at - 1)[i] : 0;
        highest = Math.max(highest, values[i]);
      }
    }
    long step = step(highest);
    List<Long> ticks = new ArrayList<>();
    for (int tick = 0; tick <= Math.max(1, Math.ceil(highest / step)); tick++) {
      ticks.add(tick * step);
    }
    long top = ticks.get(ticks.size() - 1);
    List<String> lines = new ArrayList<>();
    List<String> areas = new ArrayList<>();
    for (int at = 0; at < series.size(); at++) {
      List<String> below =
          points(
              positions,
              at > 0 && at < stacked ? series.get(at - 1) : new double[positions.length],
              top);
      Collections.reverse(below);
      lines.add(String.join(" ", points(positions, series.get(at), top)));
      areas.add(lines.get(at) + " " + String.join(" ", below));
    }
    return new Plot(top, ticks, lines, areas);
  }

  /** The {@code points} of a polyline through evenly spaced values, as high as the highest. */
  static String outline(double[] values) {
    double[] positions = new double[values.length];
    long highest = 1;
    for (int i = 0; i < values.length; i++) {
      positions[i] = i / (values.length - 1.0);
      highest = Math.max(highest, (long) values[i]);
    }
    return String.join(" ", points(positions, values, highest));
  }

  /** A share as an SVG length. */
  static String length(double part, double whole) {
    return Math.round(whole == 0 ? 0 : part / whole * 10_000) / 100.0 + "%";
  }

  /** Labels for an axis. Long ones are cut down to where they begin to differ. */
  static List<String> axisLabels(List<String> labels) {
    int shared = StringUtils.getCommonPrefix(labels.toArray(new String[0])).length();
    List<String> shown = new ArrayList<>();
    for (String label : labels) {
      shown.add(
          StringUtils.abbreviate(label, "…", Math.max(0, shared - LABEL_LENGTH / 3), LABEL_LENGTH));
    }
    return shown;
  }

  private static long step(double highest) {
    for (long unit = 1; ; unit *= 1024) {
      for (int round : ROUND_STEPS) {
        if ((double) round * unit * MAX_STEPS >= Math.min(highest, Long.MAX_VALUE / 2.0)) {
          return round * unit;
        }
      }
    }
  }

  private static List<String> points(double[] positions, double[] values, long top) {
    List<String> points = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {

      points.add(
          Math.round(positions[i] * SIDE)
              + ","
              + Math.round(SIDE - values[i] / (double) top * SIDE));
    }
    return points;
  }
}
