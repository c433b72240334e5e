package nativemem.view.nmt;

import java.util.List;
import java.util.Map;
import nativemem.view.Document;
import nativemem.view.FindingRow;
import nativemem.view.Limits;
import nativemem.view.Notice;
import nativemem.view.Ranking;
import nativemem.view.process.ProcessView;
import org.jspecify.annotations.Nullable;

/**
 * One NMT report or a series ({@code kind} "nmt"), or a comparison ("nmt-diff").
 *
 * @param verdict null unless this is a comparison, like {@code rules}
 * @param diagnosis that of {@code process}, like {@code findings}; null without readings of it
 * @param baseline names the earlier side; empty for a single report
 * @param scale the coarsest unit on the two sides
 * @param categories by how far they moved or, for a single report, by committed bytes
 * @param answer what the first screen says, the most important first
 * @param timeline null unless this is a series
 * @param reports every report that was read, in full
 */
public record NmtReport(
    int schemaVersion,
    String kind,
    @Nullable String verdict,
    @Nullable String diagnosis,
    List<FindingRow> findings,
    @Nullable ProcessView process,
    List<Notice> warnings,
    NmtTotals totals,
    List<String> baseline,
    List<String> candidate,
    String scale,
    @Nullable Rules rules,
    @Nullable CategoryRow leader,
    List<Statement> answer,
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
   * @param series committed bytes at each of the timeline's points; empty unless all are known
   * @param rise in a series, the most that its committed bytes rose from any report to a later one
   */
  public record CategoryRow(
      String name,
      @Nullable String meaning,
      @Nullable String standing,
      Quantity committed,
      Quantity reserved,
      Quantity malloc,
      Quantity blocks,
      long[] series,
      long rise) {}

  /**
   * One thing that the first screen says, about a category or a call site.
   *
   * @param kind which sentence it is; docs/nmt.md lists them
   */
  public record Statement(
      String kind, @Nullable CategoryRow category, @Nullable CallSiteRow site) {}

  /**
   * One call site. Its bytes are malloc's, or for mapped memory those committed.
   *
   * @param direct whether Java code allocates here itself, through direct buffers or Unsafe
   */
  public record CallSiteRow(
      String category,
      List<String> frames,
      Quantity bytes,
      Quantity blocks,
      Quantity reserved,
      boolean direct) {}

  /** What a change must reach to count. */
  public record Rules(long minBytes, double minPercent, boolean includesJvm) {}

  /**
   * A series, thinned evenly if it is long.
   *
   * @param seconds since the first point, if the input has times; otherwise null
   * @param resident empty unless it was recorded
   * @param remaining the committed bytes that are in none of the layers
   * @param floor the least rise of a category that the answer mentions
   */
  public record Series(
      int reports,
      List<String> names,
      @Nullable List<Double> seconds,
      long[] committed,
      long[] resident,
      List<Layer> layers,
      long[] remaining,
      long floor) {}

  /** A category that the chart shows apart. */
  public record Layer(String name, long[] values) {}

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
