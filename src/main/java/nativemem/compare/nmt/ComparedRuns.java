package nativemem.compare.nmt;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.nmt.CallSite;
import nativemem.nmt.Figure;
import nativemem.nmt.Figures;
import nativemem.nmt.Scale;
import nativemem.nmt.Snapshot;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** One side of a comparison: a snapshot from each run. With no runs, everything is unknown. */
public final class ComparedRuns {
  public final List<Snapshot> runs;
  private final List<Map<String, CallSite>> sites = new ArrayList<>();

  public ComparedRuns(List<Snapshot> runs) {
    this.runs = runs;
    for (Snapshot run : runs) {
      Map<String, CallSite> merged = new LinkedHashMap<>();
      for (CallSite site : Objects.requireNonNullElse(run.sites(), List.<CallSite>of())) {
        String key = SiteKey.of(site);
        CallSite same = merged.get(key);
        merged.put(
            key,
            same == null
                ? site
                : new CallSite(
                    same.isMalloc(),
                    same.category(),
                    same.frames(),
                    same.figures().plus(site.figures())));
      }
      sites.add(merged);
    }
  }

  public Scale coarsestScale() {
    Scale coarsest = Scale.B;
    for (Snapshot run : runs) {
      coarsest = ObjectUtils.max(coarsest, run.scale());
    }
    return coarsest;
  }

  public boolean hasSites() {
    for (Snapshot run : runs) {
      if (run.sites() == null) {
        return false;
      }
    }
    return !runs.isEmpty();
  }

  void addSitesTo(Map<String, CallSite> all) {
    for (Map<String, CallSite> run : sites) {
      all.putAll(run);
    }
  }

  @Nullable FigureRange total(Figure figure) {
    List<@Nullable FigureRange> ranges = new ArrayList<>();
    for (Snapshot run : runs) {
      ranges.add(
          range(run.total(), figure, figure == Figure.RESIDENT ? Scale.B : run.scale(), false));
    }
    return median(ranges);
  }

  @Nullable FigureRange category(String name, Figure figure) {
    List<@Nullable FigureRange> ranges = new ArrayList<>();
    for (Snapshot run : runs) {
      ranges.add(category(run, name, figure));
    }
    return median(ranges);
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
    List<@Nullable FigureRange> ranges = new ArrayList<>();
    for (int at = 0; at < runs.size(); at++) {
      Snapshot run = runs.get(at);
      CallSite site = sites.get(at).get(key);
      ranges.add(
          range(
              site == null ? null : site.figures(),
              figure,
              run.scale(),
              run.sites() != null && run.allSites()));
    }
    return median(ranges);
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

  private static @Nullable FigureRange median(List<@Nullable FigureRange> ranges) {
    List<FigureRange> known = new ArrayList<>();
    for (FigureRange range : ranges) {
      if (range == null) {
        return null;
      }
      known.add(range);
    }
    return known.isEmpty() ? null : FigureRange.median(known);
  }
}
