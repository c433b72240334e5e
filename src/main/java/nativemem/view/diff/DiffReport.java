package nativemem.view.diff;

import java.util.List;
import nativemem.view.Document;
import nativemem.view.HotspotTables;
import nativemem.view.LeftOut;
import nativemem.view.Limits;
import nativemem.view.LiveBytes;
import nativemem.view.Notice;
import nativemem.view.Ranking;
import nativemem.view.Recording;
import nativemem.view.Size;
import nativemem.view.Step;
import nativemem.view.Totals;
import org.jspecify.annotations.Nullable;

/**
 * A baseline against a candidate. docs/json.md describes every field.
 *
 * @param totals the candidate's, of all owners
 * @param causes the changes that decide the verdict, worse before better
 * @param doubtful changes that reach the thresholds but do not decide it
 * @param hotspots null if the size budget leaves no room
 */
public record DiffReport(
    int schemaVersion,
    String kind,
    String verdict,
    List<Notice> warnings,
    Totals totals,
    Ranking<CauseRow> causes,
    Ranking<CauseRow> doubtful,
    Ranking<MoveRow> moved,
    List<OwnerRow> owners,
    Rules rules,
    Side baseline,
    Side candidate,
    @Nullable HotspotTables hotspots,
    Limits limits)
    implements Document {

  /**
   * One measure on both sides; with several runs, medians.
   *
   * @param share the change over {@code before}; null if that is zero
   * @param beforeSpread the distance between the baseline's lowest and highest run
   * @param standing "real", or why the change is not believed
   */
  public record Delta(
      String measure,
      Size before,
      Size after,
      long bytes,
      @Nullable Double share,
      long beforeSpread,
      long afterSpread,
      String standing) {}

  /**
   * A change where it arises.
   *
   * @param path empty for a change of the JVM's, or one that is spread over many sites
   * @param callers the first few callers of the path's end, if the change comes through several
   */
  public record CauseRow(
      String owner,
      String ownerTitle,
      List<Step> path,
      List<Step> callers,
      int moreCallers,
      Delta change,
      @Nullable String hint) {}

  /** The same allocations under another path. */
  public record MoveRow(
      List<Step> from, List<Step> to, long allocatedBytes, @Nullable Long unfreedBytes) {}

  /** One owner's change in each measure that both sides know. */
  public record OwnerRow(String owner, String title, boolean decides, List<Delta> changes) {}

  /**
   * How the verdict was reached.
   *
   * @param scaling "second" or "operation" if figures are restated for the baseline's work
   */
  public record Rules(
      long minBytes, double minPercent, boolean includesJvm, @Nullable String scaling) {}

  /** One side. All but the number of runs is of its median run. */
  public record Side(
      int runs,
      Totals totals,
      @Nullable LiveBytes timeline,
      List<LeftOut> leftOut,
      Recording recording) {}
}
