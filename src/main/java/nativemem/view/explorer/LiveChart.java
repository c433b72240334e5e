package nativemem.view.explorer;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import nativemem.attribution.Analysis;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Cost;
import nativemem.view.Document;
import nativemem.view.LiveTimeline;
import nativemem.view.Reportable;
import nativemem.view.SiteRow;
import nativemem.view.profile.ProfileReport;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * One profile's live bytes, in layers. Its points are the start, the end of each slice of the
 * timeline, and the peak, which mostly falls inside a slice and has holders of its own.
 *
 * @param seconds the time of each point
 * @param highest the most that was live in the slice that ends at each point
 * @param bySite the sites that were ever highest; empty in a comparison
 * @param otherSites what those leave of the whole
 */
public record LiveChart(
    List<Double> seconds,
    int peakPoint,
    long[] highest,
    List<OwnerLayer> byOwner,
    List<SiteLayer> bySite,
    long[] otherSites) {
  private static final int SITES = 6;

  /** One owner's bytes at each point. */
  public record OwnerLayer(String owner, String title, long[] values) {}

  /** One site's bytes at each point. */
  public record SiteLayer(SiteRow site, long[] values) {}

  /** One for each side of the reportable; null for a side without frees. */
  public static List<@Nullable LiveChart> of(Reportable reportable, Document document) {
    List<SiteRow> sites = document instanceof ProfileReport report ? sites(report) : List.of();
    List<@Nullable LiveChart> charts = new ArrayList<>();
    for (Analysis side : reportable.analyses()) {
      LiveTimeline timeline = LiveTimeline.of(side.profile());
      charts.add(timeline == null ? null : of(side, timeline, sites));
    }
    return charts;
  }

  private static LiveChart of(Analysis side, LiveTimeline timeline, List<SiteRow> sites) {
    int slices = timeline.live().length;
    int peakPoint = timeline.peakPoint() + 1;
    List<Double> seconds = new ArrayList<>();
    for (int point = 0; point <= slices; point++) {
      seconds.add(timeline.seconds() * point / slices);
    }
    // Runs of different lengths are stretched to one, which can move the peak's slice from its
    // time.
    seconds.add(
        peakPoint,
        Math.max(
            seconds.get(peakPoint - 1), Math.min(seconds.get(peakPoint), timeline.peakSeconds())));

    List<OwnerLayer> byOwner = new ArrayList<>();
    for (Map.Entry<Owner, Analysis> part : side.byOwner().entrySet()) {
      long[] values = points(timeline, part.getValue().live(), peak(part.getValue()));
      if (NumberUtils.max(values) > 0) {
        byOwner.add(new OwnerLayer(part.getKey().id, part.getKey().title, values));
      }
    }
    List<SiteLayer> bySite = new ArrayList<>();
    for (SiteRow site : sites) {
      long atPeak = Objects.requireNonNull(site.totals().peak()).bytes();
      bySite.add(
          new SiteLayer(site, points(timeline, Objects.requireNonNull(site.live()), atPeak)));
    }
    bySite.sort((a, b) -> Long.compare(NumberUtils.max(b.values), NumberUtils.max(a.values)));
    bySite = bySite.subList(0, Math.min(SITES, bySite.size()));
    long[] rest = points(timeline, timeline.live(), peak(side));
    for (SiteLayer layer : bySite) {
      for (int point = 0; point < rest.length; point++) {
        rest[point] -= layer.values[point];
      }
    }
    return new LiveChart(
        seconds,
        peakPoint,
        points(timeline, timeline.highest(), peak(side)),
        byOwner,
        bySite,
        rest);
  }

  private static long[] points(LiveTimeline timeline, long[] bySlice, long atPeak) {
    return ArrayUtils.insert(0, ArrayUtils.insert(timeline.peakPoint(), bySlice, atPeak), 0L);
  }

  private static long peak(Analysis part) {
    return part.profile().column(Cost.PEAK).sum(part.stacks()).bytes();
  }

  /** The sites of the report's tables, each once. */
  private static List<SiteRow> sites(ProfileReport report) {
    ProfileReport.SiteTables tables = report.sites();
    Set<SiteRow> sites = new LinkedHashSet<>(tables.application().rows());
    sites.addAll(tables.others().rows());
    sites.addAll(tables.atPeak().rows());
    return List.copyOf(sites);
  }
}
