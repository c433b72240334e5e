package nativemem.nmt;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/** Turns the reports found in one text into snapshots, and says what is wrong with them. */
final class Snapshots {
  private Snapshots() {}

  /** With {@code endsInHeader}, a further report began but has no figures. */
  static List<Snapshot> of(
      String source, List<ReportText> reports, boolean endsInHeader, List<Warning> warnings) {
    List<Snapshot> snapshots = new ArrayList<>();
    int cut = endsInHeader ? 1 : 0;
    boolean underflow = false;
    boolean filtered = false;
    for (ReportText report : reports) {
      String position = reports.size() == 1 ? "" : " #" + (snapshots.size() + 1);
      underflow |= hasUnusable(report);
      // The baseline comes first, as it is worked out from the figures as printed.
      Snapshot baseline =
          report.isDiff ? snapshot(source, position + " (baseline)", report, true, null) : null;
      Snapshot snapshot = snapshot(source, position, report, false, baseline);
      snapshots.add(snapshot);
      filtered |= snapshot.complete() && !snapshot.itemised();
      cut += snapshot.complete() && snapshot.allSites() ? 0 : 1;
    }
    if (cut > 0) {
      int all = reports.size() + (endsInHeader ? 1 : 0);
      String which =
          all == 1
              ? "The NMT report is"
              : cut + " of its " + all + " NMT reports " + (cut == 1 ? "is" : "are");
      warnings.add(
          Warning.serious(
              "nmt-cut-off",
              source,
              which
                  + " cut off or missing lines. What is there was read, and the rest is unknown. Save the whole output of `jcmd PID VM.native_memory`."));
    }
    if (filtered) {
      warnings.add(
          Warning.note(
              "nmt-headings-only",
              source,
              "Lines under the categories are missing, as after `grep`, so the figures that they give are unknown. Save the whole output of `jcmd PID VM.native_memory` to have them."));
    }
    if (underflow) {
      warnings.add(
          Warning.serious(
              "nmt-underflow",
              source,
              "A figure is impossibly large. A value near 2^64 is one of the JVM's counters that has underflowed. It is treated as unknown and left out of sums. Take the report again, or update the JDK."));
    }
    return snapshots;
  }

  private static Snapshot snapshot(
      String source,
      String position,
      ReportText report,
      boolean asBaseline,
      @Nullable Snapshot baseline) {
    Map<String, Figures> categories = report.categories;
    List<CallSite> sites = report.sites.list;
    Figures total = report.total;
    if (asBaseline) {
      total = total.baseline();
      categories = new LinkedHashMap<>(categories);
      categories.replaceAll((name, figures) -> figures.baseline());
      sites = sites.stream().map(site -> site.with(site.figures().baseline())).toList();
    }
    boolean complete = Completeness.hasAllCategories(report);
    boolean itemised = complete && Completeness.hasAllParts(report);
    boolean derived = itemised && !total.has(Figure.MALLOC);
    if (derived) {
      DerivedTotals.deriveMallocAndMmap(total, categories.values(), report.scale);
    }
    DerivedTotals.copyCounts(total, categories.values());
    return new Snapshot(
        source,
        position,
        report.process,
        null,
        report.scale,
        total,
        derived,
        categories,
        complete,
        itemised,
        report.sites.announced || !sites.isEmpty() ? sites : null,
        Completeness.hasAllSites(report),
        baseline);
  }

  private static boolean hasUnusable(ReportText report) {
    return report.total.hasUnusable()
        || report.categories.values().stream().anyMatch(Figures::hasUnusable)
        || report.sites.list.stream().anyMatch(site -> site.figures().hasUnusable());
  }
}
