package nativemem.view.profile;

import java.util.List;
import nativemem.view.Document;
import nativemem.view.FindingRow;
import nativemem.view.HeavyBranches;
import nativemem.view.HotspotTables;
import nativemem.view.LeftOut;
import nativemem.view.Limits;
import nativemem.view.LiveTimeline;
import nativemem.view.Notice;
import nativemem.view.Ranking;
import nativemem.view.Recording;
import nativemem.view.SiteRow;
import nativemem.view.Size;
import nativemem.view.Totals;
import nativemem.view.nmt.NmtSection;
import nativemem.view.process.ProcessView;
import org.jspecify.annotations.Nullable;

/**
 * The report on one profile. docs/json.md describes every field.
 *
 * @param doubt why finding nothing, or nothing more, proves nothing; null if the recording is sound
 * @param floorBytes the smallest leak that this recording would show
 * @param process null without readings of the whole process
 * @param nmt null unless NMT reports or events came with the profile
 * @param hotspots null if the size budget leaves no room, like the sections after it
 */
public record ProfileReport(
    int schemaVersion,
    String kind,
    String diagnosis,
    @Nullable String doubt,
    long floorBytes,
    List<FindingRow> findings,
    List<Notice> warnings,
    @Nullable ProcessView process,
    Totals totals,
    Answer answer,
    @Nullable LiveTimeline timeline,
    List<OwnerRow> owners,
    SiteTables sites,
    @Nullable NmtSection nmt,
    List<LeftOut> leftOut,
    @Nullable HotspotTables hotspots,
    List<HeavyBranches.Line> callTree,
    Ranking<ThreadRow> threads,
    List<SizeRow> sizes,
    Recording recording,
    Limits limits)
    implements Document {

  /**
   * The sites that the first screen names.
   *
   * @param largest the application's site with the most unfreed or, without frees, allocated bytes
   * @param growing a smaller site that is growing while the largest is not
   * @param atPeak the largest site at the peak, if the peak was far above the end
   * @param jvm a site of the JVM's that holds more than any of the application's
   */
  public record Answer(
      @Nullable SiteRow largest,
      @Nullable SiteRow growing,
      @Nullable SiteRow atPeak,
      @Nullable SiteRow jvm) {}

  /** One owner. Its share is of all allocated bytes. */
  public record OwnerRow(
      String owner, String title, Totals totals, double share, long @Nullable [] live) {}

  /** The first two rank by unfreed bytes or, without frees, by allocated bytes. */
  public record SiteTables(
      Ranking<SiteRow> application,
      Ranking<SiteRow> others,
      Ranking<SiteRow> atPeak,
      Ranking<SiteRow> shortLived) {}

  /** One thread name, or a pool of {@code names} that differ only in their numbers. */
  public record ThreadRow(String name, int names, Size allocated, @Nullable Size unfreed) {}

  /** The blocks of more than half {@code upToBytes}, and at most that. */
  public record SizeRow(long upToBytes, Size allocated, @Nullable Size unfreed) {}
}
