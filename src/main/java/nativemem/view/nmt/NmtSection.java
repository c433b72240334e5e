package nativemem.view.nmt;

import nativemem.attribution.Analysis;
import nativemem.attribution.Visibility;
import nativemem.compare.nmt.NmtComparison;
import nativemem.profile.Measure;
import nativemem.view.Limits;
import nativemem.view.Ranking;
import nativemem.view.SiteRow;
import nativemem.view.Size;

/**
 * NMT beside a profile. The two overlap, so no field here adds one to the other.
 *
 * @param measure what the profile's figures count: "unfreed" or, without frees, "allocated"
 * @param both what the profile saw go through the JVM's allocator, which NMT counts as malloc
 * @param profileOnly what the profile saw go straight to the C library
 * @param undetermined what the profile saw with no native frames to tell by
 * @param unseenSites the application's sites within {@code profileOnly}
 * @param reports how many NMT readings there were
 * @param hasBaseline whether NMT's figures have a change to set beside the profile's
 */
public record NmtSection(
    String measure,
    Size both,
    Size profileOnly,
    Size undetermined,
    Ranking<SiteRow> unseenSites,
    int reports,
    boolean hasBaseline,
    NmtTotals totals,
    Ranking<NmtReport.CategoryRow> categories) {

  /** The categories are those that grew most, or the largest if there is only one report. */
  public static NmtSection of(
      NmtComparison nmt, Analysis profile, Ranking<SiteRow> unseenSites, Limits limits) {
    Measure measure =
        profile.profile().knows(Measure.UNFREED) ? Measure.UNFREED : Measure.ALLOCATED;
    return new NmtSection(
        measure.id(),
        size(Visibility.TRACKED.partOf(profile), measure),
        size(Visibility.UNTRACKED.partOf(profile), measure),
        size(Visibility.UNKNOWN.partOf(profile), measure),
        unseenSites,
        nmt.series.size(),
        nmt.hasBaseline(),
        NmtTotals.of(nmt),
        NmtRankings.first(new NmtRankings(nmt, null).categories, limits.detailRows()));
  }

  private static Size size(Analysis part, Measure measure) {
    return Size.of(part.total().get(measure.cost));
  }
}
