package nativemem.compare.nmt;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import nativemem.nmt.CallSite;
import nativemem.nmt.Figure;
import nativemem.nmt.Figures;
import nativemem.nmt.Scale;
import nativemem.nmt.Snapshot;
import org.jspecify.annotations.Nullable;

/** One side of a comparison: a snapshot from each run. With no runs, everything is unknown. */
public final class ComparedRuns {
  public final List<Snapshot> runs;

  /** For each run, its sites by their keys. */
  final List<Map<String, CallSite>> sites = new ArrayList<>();

  ComparedRuns(List<Snapshot> runs) {
    this.runs = runs;
    for (Snapshot run : runs) {
      Map<String, CallSite> merged = new LinkedHashMap<>();
      for (CallSite site : Objects.requireNonNullElse(run.sites(), List.<CallSite>of())) {
        merged.merge(SiteKey.of(site), site, (a, b) -> a.with(a.figures().plus(b.figures())));
      }
      sites.add(merged);
    }
  }

  boolean hasSites() {
    return !runs.isEmpty() && runs.stream().allMatch(run -> run.sites() != null);
  }

  @Nullable FigureRange total(Figure figure) {
    return median(at -> total(runs.get(at), figure));
  }

  private static @Nullable FigureRange total(Snapshot run, Figure figure) {
    return range(run.total(), figure, figure == Figure.RESIDENT ? Scale.B : run.scale(), false);
  }

  @Nullable FigureRange category(String name, Figure figure) {
    return median(at -> category(runs.get(at), name, figure));
  }

  public static @Nullable FigureRange category(Snapshot run, String name, Figure figure) {
    boolean heading = figure == Figure.RESERVED || figure == Figure.COMMITTED;
    Figures figures = run.categories().get(name);
    // Some malloc lines have no count.
    boolean uncounted =
        figure == Figure.BLOCKS && figures != null && figures.sum(Figure.MALLOC) > 0;
    return range(
        figures, figure, run.scale(), (heading ? run.complete() : run.itemised()) && !uncounted);
  }

  @Nullable FigureRange site(String key, Figure figure) {
    return median(at -> site(runs.get(at), sites.get(at).get(key), figure));
  }

  private static @Nullable FigureRange site(Snapshot run, @Nullable CallSite site, Figure figure) {
    Figures figures = site == null ? null : site.figures();
    return range(figures, figure, run.scale(), run.sites() != null && run.allSites());
  }

  /** With {@code absentIsSmall}, a figure that is not there was left out for its size. */
  private static @Nullable FigureRange range(
      @Nullable Figures figures, Figure figure, Scale scale, boolean absentIsSmall) {
    Long value = figures == null ? null : figures.get(figure);
    if (value != null) {
      return FigureRange.printed(value, figure.isCount() ? 1 : scale.bytes());
    }
    boolean unknown =
        !absentIsSmall
            || (figures != null && figures.isUnusable(figure))
            || (figure.isCount() && scale != Scale.B);
    return unknown ? null : FigureRange.printed(0, scale.bytes());
  }

  /** Null unless the figure is known in every run. */
  private @Nullable FigureRange median(IntFunction<@Nullable FigureRange> inRun) {
    List<FigureRange> known = new ArrayList<>();
    for (int at = 0; at < runs.size(); at++) {
      FigureRange range = inRun.apply(at);
      if (range == null) {
        return null;
      }
      known.add(range);
    }
    return known.isEmpty() ? null : FigureRange.median(known);
  }
}
