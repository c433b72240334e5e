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
    return new ProfileReport.SiteTables(
        ranking(application, limits.rows(), timeline == null ? Cost.ALLOCATED : Cost.UNFREED),
        ranking(others, few, timeline == null ? Cost.ALLOCATED : Cost.UNFREED),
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
      for (Site site : first(application, GROWTH_CANDIDATES, Cost.UNFREED)) {
        if (growing == null
            && row(site).bytesPerSecond() != null
            && unfreedBytes(row(site)) >= held * NOTABLE_SHARE) {
          growing = row(site);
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
    List<Site> first = first(sites, 1, cost);
    return first.isEmpty() ? null : row(first.get(0));
  }

  private List<Site> first(List<Site> sites, int count, Cost cost) {
    return Ranking.first(
        having(sites, cost),
        count,
        (a, b) -> {
          int order = Long.compare(b.usage().get(cost).bytes(), a.usage().get(cost).bytes());
          order = order != 0 ? order : a.route().own().get(0).compareTo(b.route().own().get(0));
          order = order != 0 ? order : Integer.compare(a.route().line(), b.route().line());
          return order != 0 ? order : analysis.calls().compare(heaviest(a), heaviest(b));
        });
  }

  private static List<Site> having(List<Site> sites, Cost cost) {
    List<Site> having = new ArrayList<>();
    for (Site site : sites) {
      if (site.usage().get(cost).bytes() > 0) {
        having.add(site);
      }
    }
    return having;
  }

  private Ranking<SiteRow> ranking(List<Site> sites, int count, Cost cost) {
    IdentityHashMap<Site, Boolean> listed = new IdentityHashMap<>();
    List<SiteRow> listedRows = new ArrayList<>();
    for (Site site : first(sites, count, cost)) {
      listed.put(site, true);
      listedRows.add(row(site));
    }
    IntArrayList unlisted = new IntArrayList();
    int omitted = 0;
    for (Site site : having(sites, cost)) {
      if (!listed.containsKey(site)) {
        unlisted.add(site.stacks());
        omitted++;
      }
    }
    Usage rest = analysis.profile().usage(unlisted.toArray());
    return new Ranking<>(
        listedRows,
        omitted,
        omitted == 0
            ? null
            : new SiteRow(
                "",
                "",
                List.of(),
                0,
                Totals.of(rest, timeline != null),
                shortLived(rest),
                null,
                null,
                null,
                null));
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
