package nativemem.view.nmt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.compare.Verdict;
import nativemem.compare.nmt.FigureChange;
import nativemem.compare.nmt.NmtComparison;
import nativemem.compare.nmt.NmtVerdict;
import nativemem.nmt.CallSite;
import nativemem.nmt.Categories;
import nativemem.nmt.Figure;
import nativemem.view.Ranking;
import org.jspecify.annotations.Nullable;

/** Ranks categories and call sites: by how far they moved, and then by size. */
final class NmtRankings {
  private static final Comparator<FigureChange> ORDER =
      Comparator.comparingLong(FigureChange::growth)
          .thenComparingLong(FigureChange::size)
          .reversed();

  private final NmtComparison nmt;
  private final @Nullable NmtVerdict verdict;
  final SeriesViews series;
  final List<NmtReport.CategoryRow> categories = new ArrayList<>();

  NmtRankings(NmtComparison nmt, @Nullable NmtVerdict verdict) {
    this.nmt = nmt;
    this.verdict = verdict;
    this.series = new SeriesViews(nmt.series);
    Map<String, Long> moved = new HashMap<>();
    List<String> names = new ArrayList<>(nmt.categoryNames());
    for (String name : names) {
      long change = Math.abs(nmt.category(name, Figure.COMMITTED).growth());
      moved.put(name, Math.max(series.movement(name).range(), change));
    }
    names.sort(
        Comparator.<String>comparingLong(name -> -moved.getOrDefault(name, 0L))
            .thenComparing(name -> nmt.category(name, Figure.COMMITTED), ORDER));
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
        series.category(name),
        series.movement(name).rise());
  }

  private @Nullable String standing(String name) {
    if (verdict == null || verdict.direction(name) == 0) {
      return null;
    }
    return !verdict.decides(name)
        ? "jvm"
        : verdict.direction(name) > 0 ? Verdict.REGRESSION.id : Verdict.IMPROVEMENT.id;
  }

  /** Of two detail reports, only the sites that changed. */
  List<NmtReport.CallSiteRow> sites(boolean malloc) {
    return nmt.sites().stream()
        .filter(site -> site.example().isMalloc() == malloc && !isUnchanged(site))
        .sorted((a, b) -> compare(a.bytes(), b.bytes()))
        .map(NmtRankings::siteRow)
        .toList();
  }

  private static boolean isUnchanged(NmtComparison.Site site) {
    return Objects.equals(site.bytes().difference(), 0L)
        && site.blocks().growth() == 0
        && site.reserved().growth() == 0;
  }

  private static NmtReport.CallSiteRow siteRow(NmtComparison.Site site) {
    return new NmtReport.CallSiteRow(
        site.example().category(),
        site.example().frames(),
        Quantity.of(site.bytes()),
        Quantity.of(site.blocks()),
        Quantity.of(site.reserved()),
        isDirect(site.example()));
  }

  /** NMT cannot name Java code, so such a site is Unsafe's, or a stub's bare address or two. */
  private static boolean isDirect(CallSite site) {
    String leaf = site.frames().isEmpty() ? "" : site.frames().get(0);
    return leaf.startsWith("Unsafe_AllocateMemory")
        || (leaf.startsWith("0x") && site.frames().size() <= 2 && site.category().equals("Other"));
  }

  static <T> Ranking<T> first(List<T> rows, int count) {
    int shown = Math.min(count, rows.size());
    return new Ranking<>(rows.subList(0, shown), rows.size() - shown, null);
  }
}
