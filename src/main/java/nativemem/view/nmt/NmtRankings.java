package nativemem.view.nmt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import nativemem.compare.Verdict;
import nativemem.compare.nmt.Categories;
import nativemem.compare.nmt.FigureChange;
import nativemem.compare.nmt.NmtComparison;
import nativemem.compare.nmt.NmtVerdict;
import nativemem.nmt.Figure;
import nativemem.view.Ranking;
import org.jspecify.annotations.Nullable;

/** Ranks categories and call sites: by growth if there is a baseline, and then by size. */
final class NmtRankings {
  private static final Comparator<FigureChange> ORDER =
      (a, b) ->
          a.growth() != b.growth()
              ? Long.compare(b.growth(), a.growth())
              : Long.compare(b.size(), a.size());

  private final NmtComparison nmt;
  private final @Nullable NmtVerdict verdict;
  private final SeriesViews series;
  final List<NmtReport.CategoryRow> categories = new ArrayList<>();

  NmtRankings(NmtComparison nmt, @Nullable NmtVerdict verdict, SeriesViews series) {
    this.nmt = nmt;
    this.verdict = verdict;
    this.series = series;
    List<String> names = new ArrayList<>(nmt.categoryNames());
    names.sort(
        (a, b) -> compare(nmt.category(a, Figure.COMMITTED), nmt.category(b, Figure.COMMITTED)));
    for (String name : names) {
      categories.add(row(name));
    }
  }

  /** A series is read for what grew. In a comparison, a large fall is as much news as a rise. */
  private int compare(FigureChange a, FigureChange b) {
    int byMagnitude = Long.compare(Math.abs(b.growth()), Math.abs(a.growth()));
    return verdict != null && byMagnitude != 0 ? byMagnitude : ORDER.compare(a, b);
  }

  private NmtReport.CategoryRow row(String name) {
    return new NmtReport.CategoryRow(
        name,
        Categories.meaning(name),
        standing(name),
        Quantity.of(nmt.category(name, Figure.COMMITTED)),
        Quantity.of(nmt.category(name, Figure.RESERVED)),
        Quantity.of(nmt.category(name, Figure.MALLOC)),
        Quantity.of(nmt.category(name, Figure.BLOCKS)),
        series.category(name));
  }

  private @Nullable String standing(String name) {
    if (verdict == null || verdict.direction(name) == 0) {
      return null;
    }
    return !verdict.decides(name)
        ? "jvm"
        : verdict.direction(name) > 0 ? Verdict.REGRESSION.id : Verdict.IMPROVEMENT.id;
  }

  /** The category behind the verdict, or that grew most, or the largest outside the Java heap. */
  NmtReport.@Nullable CategoryRow leader() {
    if (!nmt.hasBaseline() && !nmt.after.runs.get(0).complete()) {
      return null; // The largest may be among those that were cut off.
    }
    for (NmtReport.CategoryRow row : categories) {
      boolean leads =
          verdict != null
              ? verdict.verdict.id.equals(row.standing())
              : nmt.hasBaseline()
                  ? Objects.requireNonNullElse(row.committed().change(), 0L) > 0
                  : !row.name().equals("Java Heap")
                      && Objects.requireNonNullElse(row.committed().value(), 0L) > 0;
      if (leads) {
        return row;
      }
    }
    return null;
  }

  /** Of two detail reports, only the sites that changed. */
  List<NmtReport.CallSiteRow> sites(boolean malloc) {
    List<NmtComparison.Site> sites = new ArrayList<>();
    for (NmtComparison.Site site : nmt.sites()) {
      boolean unchanged =
          Objects.equals(site.bytes().difference(), 0L)
              && site.blocks().growth() == 0
              && site.reserved().growth() == 0;
      if (site.example().isMalloc() == malloc && !unchanged) {
        sites.add(site);
      }
    }
    sites.sort((a, b) -> compare(a.bytes(), b.bytes()));
    List<NmtReport.CallSiteRow> rows = new ArrayList<>();
    for (NmtComparison.Site site : sites) {
      rows.add(
          new NmtReport.CallSiteRow(
              site.example().category(),
              site.example().frames(),
              Quantity.of(site.bytes()),
              Quantity.of(site.blocks()),
              Quantity.of(site.reserved())));
    }
    return rows;
  }

  static <T> Ranking<T> first(List<T> rows, int count) {
    int shown = Math.min(count, rows.size());
    return new Ranking<>(rows.subList(0, shown), rows.size() - shown, null);
  }
}
