package nativemem.view.nmt;

import java.util.List;
import java.util.Map;
import nativemem.view.Document;
import nativemem.view.Limits;
import nativemem.view.Notice;
import nativemem.view.Ranking;
import org.jspecify.annotations.Nullable;

/**
 * One NMT report or a series ({@code kind} "nmt"), or a comparison ("nmt-diff").
 *
 * @param verdict null unless this is a comparison, like {@code rules}
 * @param baseline names the earlier side; empty for a single report
 * @param scale the coarsest unit on the two sides
 * @param categories by growth or, for a single report, by committed bytes
 * @param timeline null unless this is a series
 * @param reports every report that was read, in full
 */
public record NmtReport(
    int schemaVersion,
    String kind,
    @Nullable String verdict,
    List<Notice> warnings,
    NmtTotals totals,
    List<String> baseline,
    List<String> candidate,
    String scale,
    @Nullable Rules rules,
    @Nullable CategoryRow leader,
    Ranking<CategoryRow> categories,
    Ranking<CallSiteRow> mallocSites,
    Ranking<CallSiteRow> mmapSites,
    @Nullable Series timeline,
    List<Reading> reports,
    Limits limits)
    implements Document {

  /**
   * One category.
   *
   * @param meaning what its growth usually means
   * @param standing in a comparison: "regression", "improvement", "jvm" if the change is as large
   *     but in memory that does not decide, or null
   * @param series committed bytes at each of the timeline's points; empty without one
   */
  public record CategoryRow(
      String name,
      @Nullable String meaning,
      @Nullable String standing,
      Quantity committed,
      Quantity reserved,
      Quantity malloc,
      Quantity blocks,
      long[] series) {}

  /** One call site. Its bytes are malloc's, or for mapped memory those committed. */
  public record CallSiteRow(
      String category, List<String> frames, Quantity bytes, Quantity blocks, Quantity reserved) {}

  /** What a change must reach to count. */
  public record Rules(long minBytes, double minPercent, boolean includesJvm) {}

  /**
   * A series, thinned evenly if it is long.
   *
   * @param seconds since the first point, if the input has times; otherwise null
   * @param resident empty unless it was recorded
   */
  public record Series(
      int reports,
      List<String> names,
      @Nullable List<Double> seconds,
      long[] committed,
      long[] resident) {}

  /** One report as it was read. Figures that it does not give are left out. */
  public record Reading(
      String name,
      @Nullable String time,
      String scale,
      boolean complete,
      boolean derived,
      Map<String, Long> total,
      Map<String, Map<String, Long>> categories) {}
}
