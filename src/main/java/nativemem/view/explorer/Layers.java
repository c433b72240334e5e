package nativemem.view.explorer;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import nativemem.attribution.Analysis;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Measure;
import nativemem.view.Document;
import nativemem.view.Ranking;
import nativemem.view.SiteRow;
import nativemem.view.Subject;
import nativemem.view.profile.ProfileReport;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The layers of the stacked timelines.
 *
 * @param byOwner for each side; a side without frees has no layers
 * @param bySite the sites of a profile that were ever highest
 * @param otherSites the live bytes that those leave of the whole
 */
public record Layers(List<List<OwnerLayer>> byOwner, List<SiteRow> bySite, long[] otherSites) {
  private static final int SITES = 6;

  /** One owner's live bytes at each point of the timeline. */
  public record OwnerLayer(String owner, String title, long[] live) {}

  public static Layers of(Subject subject, Document document) {
    List<List<OwnerLayer>> byOwner = new ArrayList<>();
    for (Analysis side : subject.analyses()) {
      byOwner.add(side.profile().knows(Measure.UNFREED) ? owners(side) : List.of());
    }
    if (!(document instanceof ProfileReport report) || report.timeline() == null) {
      return new Layers(byOwner, List.of(), new long[0]);
    }
    List<SiteRow> sites = highestSites(report.sites());
    long[] rest = report.timeline().live().clone();
    for (SiteRow site : sites) {
      for (int point = 0; point < rest.length; point++) {
        rest[point] -= live(site)[point];
      }
    }
    return new Layers(byOwner, sites, rest);
  }

  private static List<OwnerLayer> owners(Analysis side) {
    List<OwnerLayer> layers = new ArrayList<>();
    for (Owner owner : Owner.values()) {
      long[] live = side.ownedBy(owner).live();
      if (NumberUtils.max(live) > 0) {
        layers.add(new OwnerLayer(owner.id, owner.title, live));
      }
    }
    return layers;
  }

  private static List<SiteRow> highestSites(ProfileReport.SiteTables tables) {
    IdentityHashMap<SiteRow, Long> highest = new IdentityHashMap<>();
    List<SiteRow> sites = new ArrayList<>();
    for (Ranking<SiteRow> table : List.of(tables.application(), tables.others(), tables.atPeak())) {
      for (SiteRow site : table.rows()) {
        long bytes = NumberUtils.max(live(site));
        if (bytes > 0 && highest.put(site, bytes) == null) {
          sites.add(site);
        }
      }
    }
    sites.sort((a, b) -> Long.compare(highest.getOrDefault(b, 0L), highest.getOrDefault(a, 0L)));
    return sites.subList(0, Math.min(SITES, sites.size()));
  }

  private static long[] live(SiteRow site) {
    return Objects.requireNonNull(site.live());
  }
}
