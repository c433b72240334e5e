package nativemem.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Analysis;
import nativemem.profile.Measure;
import nativemem.profile.Usage;
import org.jspecify.annotations.Nullable;

/**
 * What one filter or suppression took out of every other figure.
 *
 * @param unfreed null when frees are unknown
 */
public record LeftOut(String rule, Size allocated, @Nullable Size unfreed) {
  /**
   * A rule that matched nothing is listed too. Past {@code limit} rules, those that left out the
   * least share a row.
   */
  public static List<LeftOut> of(Analysis analysis, int limit) {
    Map<String, Usage> usage = analysis.profile().leftOut();
    List<String> rules = analysis.settings().filters().reasons();
    if (rules.size() > limit) {
      rules.sort(
          Comparator.comparingLong(
              rule -> -usage.getOrDefault(rule, Usage.ZERO).allocated().bytes()));
    }
    List<LeftOut> rows = new ArrayList<>();
    Usage rest = Usage.ZERO;
    for (String rule : rules) {
      if (rows.size() < limit) {
        rows.add(row(rule, usage.getOrDefault(rule, Usage.ZERO), analysis));
      } else {
        rest = rest.plus(usage.getOrDefault(rule, Usage.ZERO));
      }
    }
    if (rules.size() > limit) {
      rows.add(row((rules.size() - limit) + " more", rest, analysis));
    }
    return rows;
  }

  private static LeftOut row(String rule, Usage usage, Analysis analysis) {
    Totals totals = Totals.of(usage, analysis.profile().knows(Measure.UNFREED));
    return new LeftOut(rule, totals.allocated(), totals.unfreed());
  }
}
