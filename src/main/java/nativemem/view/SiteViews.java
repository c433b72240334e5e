package nativemem.view;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import nativemem.attribution.Analysis;
import nativemem.attribution.Route;
import nativemem.attribution.Site;
import nativemem.attribution.Sites;
import nativemem.attribution.Trend;
import nativemem.attribution.rules.Hints;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Amount;
import nativemem.profile.Timeline;
import nativemem.profile.Usage;
import nativemem.profile.UsageSum;
import org.jspecify.annotations.Nullable;

/** Ranks a profile's sites, and picks those that answer the reader's question. */
final class SiteViews {
  /** Below this share of the memory in question, a site is not worth the first sentence. */
  private static final double NOTABLE_SHARE = 0.01;

  private static final int GROWTH_CANDIDATES = 50;

  private final @Nullable Timeline timeline;
  private final boolean endIsLost;
  private final List<Site> all;
  private final List<Site> application = new ArrayList<>();
  private final List<Site> others = new ArrayList<>();
  private final IdentityHashMap<Site, SiteRow> rows = new IdentityHashMap<>();

  SiteViews(Analysis analysis) {
    this.timeline = analysis.profile().timeline();
    this.endIsLost = analysis.profile().info().endIsLost();
    this.all = Sites.of(analysis);
    for (Site site : all) {
      Owner owner = site.route().owner();
      // A lost stack may well be the application's, so it must not be tucked away with the JVM's.
      (owner == Owner.APPLICATION || owner == Owner.UNKNOWN ? application : others).add(site);
    }
  }

  ProfileReport.SiteTables tables(Limits limits) {
    int few = limits.detailRows() / 2;
    return new ProfileReport.SiteTables(
        ranking(application, limits.rows(), timeline == null ? Usage::allocated : Usage::unfreed),
        ranking(others, few, timeline == null ? Usage::allocated : Usage::unfreed),
        ranking(all, few, Usage::peak),
        ranking(all, few, Usage::shortLived));
  }

  ProfileReport.Answer answer(Usage whole) {
    if (timeline == null) {
      return new ProfileReport.Answer(largest(application, Usage::allocated), null, null, null);
    }
    SiteRow largest = largest(application, Usage::unfreed);
    long held = largest == null ? 0 : unfreedBytes(largest);
    SiteRow other =
        largest(
            others.stream().filter(site -> site.route().owner().isJvm()).toList(), Usage::unfreed);
    SiteRow growing = null;
    if (largest != null && largest.bytesPerSecond() == null) {
      for (Site site : first(application, GROWTH_CANDIDATES, Usage::unfreed)) {
        if (growing == null
            && row(site).bytesPerSecond() != null
            && unfreedBytes(row(site)) >= held * NOTABLE_SHARE) {
          growing = row(site);
        }
      }
    }
    // A spike that has passed can be what got the process killed.
    boolean spiked = whole.peak().bytes() >= 2 * whole.unfreed().bytes();
    return new ProfileReport.Answer(
        largest,
        growing,
        spiked ? largest(all, Usage::peak) : null,
        other != null
                && unfreedBytes(other)
                    > Math.max((double) held, whole.peak().bytes() * NOTABLE_SHARE)
            ? other
            : null);
  }

  private interface Column {
    Amount of(Usage usage);
  }

  private @Nullable SiteRow largest(List<Site> sites, Column column) {
    List<Site> first = first(sites, 1, column);
    return first.isEmpty() ? null : row(first.get(0));
  }

  private static List<Site> first(List<Site> sites, int count, Column column) {
    return Ranking.first(
        having(sites, column),
        count,
        (a, b) -> {
          int order = Long.compare(column.of(b.usage()).bytes(), column.of(a.usage()).bytes());
          order = order != 0 ? order : a.route().own().get(0).compareTo(b.route().own().get(0));
          order = order != 0 ? order : Integer.compare(a.route().line(), b.route().line());
          return order != 0 ? order : a.heaviest().compareTo(b.heaviest());
        });
  }

  private static List<Site> having(List<Site> sites, Column column) {
    List<Site> having = new ArrayList<>();
    for (Site site : sites) {
      if (column.of(site.usage()).bytes() > 0) {
        having.add(site);
      }
    }
    return having;
  }

  private Ranking<SiteRow> ranking(List<Site> sites, int count, Column column) {
    IdentityHashMap<Site, Boolean> listed = new IdentityHashMap<>();
    List<SiteRow> listedRows = new ArrayList<>();
    for (Site site : first(sites, count, column)) {
      listed.put(site, true);
      listedRows.add(row(site));
    }
    UsageSum sum = new UsageSum();
    int omitted = 0;
    for (Site site : having(sites, column)) {
      if (!listed.containsKey(site)) {
        sum.add(site.usage());
        omitted++;
      }
    }
    Usage rest = sum.total();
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
      long[] live = timeline == null ? null : site.live();
      Trend trend =
          timeline == null || live == null
              ? null
              : Trend.of(live, site.usage().unfreed(), timeline.durationNanos(), endIsLost);
      row =
          new SiteRow(
              route.owner().id,
              route.owner().title,
              Step.route(site.heaviest().frames[0], route.inner(), site.own(), route.line()),
              site.callers(),
              Totals.of(site.usage(), timeline != null),
              shortLived(site.usage()),
              live,
              trend == null ? null : trend.kind().label,
              trend != null && trend.kind() == Trend.Kind.GROWING
                  ? Math.round(trend.bytesPerSecond())
                  : null,
              route.owner() == Owner.APPLICATION
                  ? Hints.of(site.heaviest().namesUpTo(route.own().get(0)))
                  : null);
      rows.put(site, row);
    }
    return row;
  }

  private @Nullable Size shortLived(Usage usage) {
    return timeline == null ? null : Size.of(usage.shortLived());
  }

  private static long unfreedBytes(SiteRow row) {
    return Objects.requireNonNull(row.totals().unfreed()).bytes();
  }
}
