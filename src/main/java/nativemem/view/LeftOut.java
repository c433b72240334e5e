package nativemem.view;

import java.util.ArrayList;
import java.util.List;
import nativemem.attribution.Analysis;
import nativemem.profile.Measure;
import nativemem.profile.Profile;
import nativemem.profile.Usage;
import org.jspecify.annotations.Nullable;

/**
 * What one filter or suppression took out of every other figure.
 *
 * @param unfreed null when frees are unknown
 */
public record LeftOut(String rule, Size allocated, @Nullable Size unfreed) {
  /** A rule that matched nothing is listed too: it may be misspelt, or no longer needed. */
  public static List<LeftOut> of(Analysis analysis) {
    Profile profile = analysis.profile();
    List<LeftOut> rows = new ArrayList<>();
    for (String rule : analysis.settings().filters().reasons()) {
      Totals totals =
          Totals.of(
              profile.leftOut().getOrDefault(rule, Usage.ZERO), profile.knows(Measure.UNFREED));
      rows.add(new LeftOut(rule, totals.allocated(), totals.unfreed()));
    }
    return rows;
  }
}
