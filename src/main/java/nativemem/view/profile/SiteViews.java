package nativemem.view.profile;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import nativemem.attribution.Analysis;
import nativemem.attribution.Function;
import nativemem.attribution.Route;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Resource;
import nativemem.findings.Site;
import nativemem.findings.Trend;
import nativemem.findings.Trends;
import nativemem.profile.Cost;
import nativemem.profile.Timeline;
import nativemem.profile.Usage;
import nativemem.view.Heaviest;
import nativemem.view.Limits;
import nativemem.view.Ranking;
import nativemem.view.SiteRow;
import nativemem.view.Size;
import nativemem.view.Step;
import nativemem.view.Totals;
import org.jspecify.annotations.Nullable;

/** Ranks a profile's sites, and picks those that answer the reader's question. */
final class SiteViews {
  /** Below this share of the memory in question, a site is not worth the first sentence. */
  private static final double NOTABLE_SHARE = 0.01;

  /** Any compilation may take this much for a moment. */
  private static final long ROUTINE_SPIKE_BYTES = 64 << 20;

  private static final int GROWTH_CANDIDATES = 50;

  private final @Nullable Timeline timeline;
  private final Trends trends;
  private final Analysis analysis;
  private final List<Site> all;
  private final List<Site> application = new ArrayList<>();
  private final List<Site> others = new ArrayList<>();
  private final IdentityHashMap<Site, SiteRow> rows = new IdentityHashMap<>();

  SiteViews(Analysis analysis, List<Site> all, Trends trends) {
    this.timeline = analysis.profile().timeline();
    this.trends = trends;
    this.analysis = analysis;
    this.all = all;
    for (Site site : all) {
      (site.route().owner().mayBeApplication() ? application : others).add(site);
    }
  }

  ProfileReport.SiteTables tables(Limits limits) {
    int few = limits.detailRows() / 2;
    Cost held = timeline == null ? Cost.ALLOCATED : Cost.UNFREED;
    return new ProfileReport.SiteTables(
        ranking(application, limits.rows(), held),
        ranking(others, few, held),
        ranking(all, few, Cost.PEAK),
        ranking(all, few, Cost.SHORT_LIVED));
  }

  ProfileReport.Answer answer(Usage whole) {
    if (timeline == null) {
      return new ProfileReport.Answer(largest(application, Cost.ALLOCATED), null, null, null);
    }
    SiteRow largest = largest(application, Cost.UNFREED);
    long held = largest == null ? 0 : unfreedBytes(largest);
    SiteRow other =
        largest(
            others.stream().filter(site -> site.route().owner().isJvm()).toList(), Cost.UNFREED);
    SiteRow growing = null;
    if (largest != null && largest.bytesPerSecond() == null) {
      for (int at : rank(application, GROWTH_CANDIDATES, Cost.UNFREED).head) {
        SiteRow row = row(application.get(at));
        if (row.bytesPerSecond() != null && unfreedBytes(row) >= held * NOTABLE_SHARE) {
          growing = row;
          break;
        }
      }
    }
    // A spike that has passed can be what got the process killed.
    boolean spiked = whole.get(Cost.PEAK).bytes() >= 2 * whole.unfreed().bytes();
    SiteRow atPeak = spiked ? largest(all, Cost.PEAK) : null;
    boolean routine =
        atPeak != null
            && !atPeak.owner().equals(Owner.APPLICATION.id)
            && whole.get(Cost.PEAK).bytes() - whole.unfreed().bytes() < ROUTINE_SPIKE_BYTES;
    return new ProfileReport.Answer(
        largest,
        growing,
        routine ? null : atPeak,
        other != null
                && unfreedBytes(other)
                    > Math.max((double) held, whole.get(Cost.PEAK).bytes() * NOTABLE_SHARE)
            ? other
            : null);
  }

  private @Nullable SiteRow largest(List<Site> sites, Cost cost) {
    List<Integer> first = rank(sites, 1, cost).head;
    return first.isEmpty() ? null : row(sites.get(first.get(0)));
  }

  private Heaviest rank(List<Site> sites, int count, Cost cost) {
    long[] bytes = new long[sites.size()];
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = sites.get(at).usage().get(cost).bytes();
    }
    return new Heaviest(bytes, count, (a, b) -> byName(sites.get(a), sites.get(b)));
  }

  private int byName(Site a, Site b) {
    int order = a.route().own().get(0).compareTo(b.route().own().get(0));
    order = order != 0 ? order : Integer.compare(a.route().line(), b.route().line());
    return order != 0 ? order : analysis.calls().compare(heaviest(a), heaviest(b));
  }

  private Ranking<SiteRow> ranking(List<Site> sites, int count, Cost cost) {
    Heaviest ranked = rank(sites, count, cost);
    List<SiteRow> listed = new ArrayList<>();
    for (int at : ranked.head) {
      listed.add(row(sites.get(at)));
    }
    int[] omitted = ranked.after(listed.size());
    IntArrayList stacks = new IntArrayList();
    for (int at : omitted) {
      stacks.add(sites.get(at).stacks());
    }
    return new Ranking<>(
        listed, omitted.length, omitted.length == 0 ? null : sumRow(stacks.toArray()));
  }

  private SiteRow sumRow(int[] stacks) {
    Usage sum = analysis.profile().usage(stacks);
    Totals totals = Totals.of(sum, timeline != null);
    return new SiteRow("", "", List.of(), 0, totals, shortLived(sum), null, null, null, null);
  }

  private SiteRow row(Site site) {
    SiteRow row = rows.get(site);
    if (row == null) {
      Route route = site.route();
      long[] live = timeline == null ? null : analysis.profile().live(site.stacks());
      List<Function> frames = analysis.calls().frames(heaviest(site));
      Trend trend = timeline == null ? null : trends.of(site.stacks());
      row =
          new SiteRow(
              route.owner().id,
              route.owner().title,
              Step.route(frames.get(0), route.inner(), site.own(), route.line()),
              site.callers(),
              Totals.of(site.usage(), timeline != null),
              shortLived(site.usage()),
              live,
              trend == null ? null : trend.kind().label,
              trend != null && trend.isGrowing() ? Math.round(trend.bytesPerSecond()) : null,
              hint(route.resource(), trend));
      rows.put(site, row);
    }
    return row;
  }

  private @Nullable Size shortLived(Usage usage) {
    return timeline == null ? null : Size.of(usage.get(Cost.SHORT_LIVED));
  }

  private static long unfreedBytes(SiteRow row) {
    return Objects.requireNonNull(row.totals().unfreed()).bytes();
  }

  private int heaviest(Site site) {
    return analysis.named().callNode(analysis.heaviest(site.stacks(), Cost.UNFREED));
  }

  /** What was opened once and is still open is most likely meant to be. */
  private static @Nullable String hint(@Nullable Resource resource, @Nullable Trend trend) {
    if (resource == null) {
      return null;
    }
    boolean advisesRelease =
        resource.nature == Resource.Nature.CLOSABLE
            || resource.nature == Resource.Nature.JVM_OBJECT;
    return advisesRelease && trend != null && trend.kind() == Trend.Kind.SET_UP_ONCE
        ? null
        : resource.hint;
  }
}
