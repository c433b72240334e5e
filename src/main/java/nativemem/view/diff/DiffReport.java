package nativemem.view.diff;

import java.util.List;
import nativemem.compare.RunRange;
import nativemem.view.Document;
import nativemem.view.HotspotTables;
import nativemem.view.LeftOut;
import nativemem.view.Limits;
import nativemem.view.LiveTimeline;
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
 * @param sharedLeaks the candidate's leaks that the baseline has too
 * @param changed short tables of the stacks behind the causes, in the measure that decided
 * @param hotspots null, as is {@code changed}, if the size budget leaves no room
 */
public record DiffReport(
    int schemaVersion,
    String kind,
    String verdict,
    List<Notice> warnings,
    Totals totals,
    Ranking<CauseRow> causes,
    Ranking<CauseRow> doubtful,
    Ranking<CauseRow> sharedLeaks,
    Ranking<MoveRow> moved,
    List<OwnerRow> owners,
    Rules rules,
    RunSet baseline,
    RunSet candidate,
    @Nullable HotspotTables changed,
    @Nullable HotspotTables hotspots,
    Limits limits)
    implements Document {

  /**
   * One measure on both sides; with several runs, medians.
   *
   * @param share the change over {@code before}; null if that is zero
   * @param beforeSpread the distance between the baseline's lowest and highest run
   * @param standing "real", or why the change does not count
   */
  public record Delta(
      String measure,
      Size before,
      Size after,
      long bytes,
      @Nullable Double share,
      long beforeSpread,
      long afterSpread,
      RunRange beforeRange,
      RunRange afterRange,
      String standing) {}

  /**
   * A change where it arises.
   *
   * @param path empty for a change of the JVM's or of a pool, or one that is spread over many sites
   * @param callers the first few callers of the path's end, if the change comes through several
   * @param kind of finding, if the change is in blocks left behind
   * @param what the resource or pool, if it is a known one; backticks mark code, as in the hint
   * @param objects how many more threads or class loaders there are
   */
  public record CauseRow(
      String owner,
      String ownerTitle,
      List<Step> path,
      List<Step> callers,
      int moreCallers,
      Delta change,
      @Nullable String kind,
      @Nullable String what,
      @Nullable Long objects,
      @Nullable Evidence evidence,
      @Nullable String hint) {}

  /** The blocks of a cause's stacks, in the median run of the side that has more. */
  public record Evidence(long made, long freed, long collected, long stranded, String trend) {}

  /** The same allocations under another path. */
  public record MoveRow(
      List<Step> from, List<Step> to, long allocatedBytes, @Nullable Long unfreedBytes) {}

  /** One owner's change in each measure that both sides know. */
  public record OwnerRow(String owner, String title, boolean decides, List<Delta> changes) {}

  /**
   * How the verdict was reached.
   *
   * @param minBlocks null if only bytes count
   * @param scaling "second" or "operation" if figures are restated for the baseline's work
   */
  public record Rules(
      long minBytes,
      double minPercent,
      @Nullable Long minBlocks,
      List<String> failOn,
      boolean includesJvm,
      @Nullable String scaling) {}

  /** One side. The totals and what follows them are of its median run. */
  public record RunSet(
      int runs,
      List<RunInputs> inputs,
      Totals totals,
      @Nullable LiveTimeline timeline,
      List<LeftOut> leftOut,
      Recording recording) {}

  /** The files that were taken as one run. Only a size budget leaves any unnamed. */
  public record RunInputs(List<String> files, int moreFiles, int processes) {}
}
