package nativemem.compare.nmt;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import nativemem.nmt.CallSite;
import nativemem.nmt.Figure;
import nativemem.nmt.Scale;
import nativemem.nmt.Snapshot;
import nativemem.profile.Warning;

/**
 * Every figure of some snapshots, beside those of a baseline if there is one. Nothing is trimmed.
 */
public final class NmtComparison {
  /** Call sites that NMT gives the same name, on either side. */
  public record Site(
      CallSite example, FigureChange bytes, FigureChange blocks, FigureChange reserved) {}

  public final ComparedRuns before;
  public final ComparedRuns after;

  /** The snapshots in order, if the two sides are the ends of a series; otherwise empty. */
  public final List<Snapshot> series;

  /** The series, with those of its input that it leaves out as cut off or of another process. */
  public final List<Snapshot> read;

  public final List<Warning> warnings;

  private NmtComparison(
      List<Snapshot> before,
      List<Snapshot> after,
      List<Snapshot> series,
      List<Snapshot> read,
      List<Warning> known) {
    Regrouping regrouping = new Regrouping(both(before, after));
    this.before = new ComparedRuns(regrouping.apply(before));
    this.after = new ComparedRuns(regrouping.apply(after));
    this.series = regrouping.apply(series);
    this.read = regrouping.apply(read);
    this.warnings = new ArrayList<>(known);
    regrouping.warn(warnings);
    Scale scale = coarsestScale();
    if (scale.compareTo(Scale.KB) > 0) {
      warnings.add(
          Warning.note(
              "nmt-coarse-scale",
              null,
              "NMT rounded these figures to whole "
                  + scale
                  + " and left out entries below 1 "
                  + scale
                  + ". Take reports with `scale=B` (`scale=KB` on JDK 8)."));
    }
  }

  /** Baseline runs against candidate runs. */
  public static NmtComparison of(
      List<Snapshot> before, List<Snapshot> after, List<Warning> warnings) {
    return new NmtComparison(before, after, List.of(), List.of(), warnings);
  }

  /** One snapshot, NMT's own diff, or the ends of a series. */
  public static NmtComparison ofSeries(List<Snapshot> read, List<Warning> known) {
    if (read.size() == 1) {
      Snapshot baseline = read.get(0).baseline();
      return new NmtComparison(
          baseline == null ? List.of() : List.of(baseline), read, read, read, known);
    }
    List<Warning> warnings = new ArrayList<>(known);
    List<Snapshot> series = SeriesChoice.of(read, warnings);
    return new NmtComparison(
        series.subList(0, 1),
        series.subList(series.size() - 1, series.size()),
        series,
        read,
        warnings);
  }

  /** Whether the input was NMT's own diff output, which holds both sides. */
  public boolean isOwnDiff() {
    return series.size() == 1 && hasBaseline();
  }

  public boolean hasBaseline() {
    return !before.runs.isEmpty();
  }

  public List<Snapshot> bothSides() {
    return both(before.runs, after.runs);
  }

  public Scale coarsestScale() {
    return bothSides().stream().map(Snapshot::scale).max(Scale::compareTo).orElse(Scale.B);
  }

  public FigureChange total(Figure figure) {
    return new FigureChange(before.total(figure), after.total(figure));
  }

  public FigureChange category(String name, Figure figure) {
    return new FigureChange(before.category(name, figure), after.category(name, figure));
  }

  public Set<String> categoryNames() {
    Set<String> names = new LinkedHashSet<>();
    for (Snapshot snapshot : both(bothSides(), series)) {
      names.addAll(snapshot.categories().keySet());
    }
    return names;
  }

  /** Empty unless the later side is a detail report. Bytes are malloc's, or else committed. */
  public List<Site> sites() {
    Map<String, CallSite> all = new LinkedHashMap<>();
    if (after.hasSites()) {
      before.sites.forEach(all::putAll);
      after.sites.forEach(all::putAll);
    }
    return all.entrySet().stream().map(each -> site(each.getKey(), each.getValue())).toList();
  }

  private Site site(String key, CallSite example) {
    Figure bytes = example.isMalloc() ? Figure.MALLOC : Figure.COMMITTED;
    return new Site(
        example, site(key, bytes), site(key, Figure.BLOCKS), site(key, Figure.RESERVED));
  }

  private FigureChange site(String key, Figure figure) {
    return new FigureChange(before.site(key, figure), after.site(key, figure));
  }

  private static List<Snapshot> both(List<Snapshot> first, List<Snapshot> second) {
    List<Snapshot> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
