package nativemem.compare.nmt;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nativemem.compare.Thresholds;
import nativemem.compare.Verdict;
import nativemem.nmt.Categories;
import nativemem.nmt.Figure;
import nativemem.nmt.Scale;
import nativemem.profile.Warning;

/** Decides a comparison on committed bytes, category by category, so a fix cannot hide a leak. */
public final class NmtVerdict {
  public final Thresholds thresholds;
  public final boolean includesJvm;
  public final Verdict verdict;
  public final List<Warning> warnings;

  /** The categories that rose (1) or fell (-1) by the thresholds, whether or not they decide. */
  private final Map<String, Integer> directions = new HashMap<>();

  public NmtVerdict(NmtComparison comparison, Thresholds thresholds, boolean includesJvm) {
    this.thresholds = thresholds;
    this.includesJvm = includesJvm;
    this.warnings = new ArrayList<>(comparison.warnings);
    boolean worse = false;
    boolean better = false;
    for (String name : comparison.categoryNames()) {
      FigureChange change = comparison.category(name, Figure.COMMITTED);
      int direction = change.direction(thresholds);
      if (direction != 0 && name.equals("Internal")) {
        direction = withoutSymbolTables(change, comparison).direction(thresholds);
      }
      directions.put(name, direction);
      worse |= direction > 0 && decides(name);
      better |= direction < 0 && decides(name);
    }
    if (comparison.coarsestScale() == Scale.GB
        && thresholds.minBytes() < Scale.GB.bytes()
        && !worse) {
      withhold("At `scale=GB` a regression would not show, so there is no verdict.");
    }
    if (comparison.bothSides().stream().anyMatch(run -> !run.complete())
        && warnings.stream().noneMatch(Warning::blocksChecks)) {
      withhold(
          "One side has no categories. Record with the `jdk.NativeMemoryUsage` event, or compare `jcmd` reports.");
    }
    this.verdict = Verdict.of(warnings, worse, better);
  }

  private void withhold(String why) {
    warnings.add(Warning.serious("nmt-undecidable", null, why));
  }

  public boolean decides(String category) {
    return includesJvm || !Categories.isJvmsOwn(category);
  }

  public int direction(String category) {
    return directions.getOrDefault(category, 0);
  }

  /**
   * To print its first detail report, the JVM loads megabytes of its own symbols, and keeps them.
   */
  private FigureChange withoutSymbolTables(FigureChange internal, NmtComparison comparison) {
    FigureRange before = internal.before();
    FigureRange after = internal.after();
    long loaded = 0;
    for (NmtComparison.Site site : comparison.sites()) {
      if (site.example().frames().stream()
          .anyMatch(frame -> frame.startsWith("ElfFile::") || frame.startsWith("ElfDecoder::"))) {
        loaded += site.bytes().growth();
      }
    }
    if (loaded == 0 || before == null || after == null) {
      return internal;
    }
    warnings.add(
        Warning.note(
            "nmt-symbol-tables",
            null,
            "`Internal` includes the symbol tables that the JVM loads to print a detail report. The verdict leaves them out."));
    return loaded > 0
        ? new FigureChange(before, after.minus(loaded))
        : new FigureChange(before.minus(-loaded), after);
  }
}
