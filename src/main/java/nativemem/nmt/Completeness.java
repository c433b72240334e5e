package nativemem.nmt;

import java.util.Map;
import java.util.Set;

/** Judges whether a report is whole. NMT prints no end marker, so its own sums must tell. */
final class Completeness {
  /** The categories that JDKs print last. */
  private static final Set<String> LAST = Set.of("Object Monitors", "Unknown");

  private Completeness() {}

  static boolean hasAllCategories(ReportText report) {
    Figures last = report.category;
    boolean hasTotal =
        report.total.has(Figure.COMMITTED) || report.total.isUnusable(Figure.COMMITTED);
    if (report.broken || !hasTotal) {
      return false;
    }
    if (last == null) {
      return report.scale == Scale.GB;
    }
    // Lines missing from the last category alone are a cut. From others too, they are a filter's.
    if (lacksParts(last, report.scale)
        && report.categories.values().stream()
            .noneMatch(other -> other != last && lacksParts(other, report.scale))) {
      return false;
    }
    long rounding = rounding(report.scale);
    long missing = report.total.sum(Figure.RESERVED);
    boolean reachesEnd = false;
    for (Map.Entry<String, Figures> category : report.categories.entrySet()) {
      missing -= category.getValue().sum(Figure.RESERVED);
      if (category.getValue().isUnusable(Figure.RESERVED)) {
        return true; // No sum can tell, and the report is flagged for that figure.
      }
      reachesEnd = LAST.contains(category.getKey());
    }
    // A busy JVM's counters move while it reads them, so a whole report can be a little off.
    long drift = reachesEnd ? report.total.sum(Figure.COMMITTED) / 1000 : 0;
    return missing <= drift + (4 + report.categories.size() / 4) * rounding;
  }

  /** Whether the lines under each category are there, so that a part not listed is a small one. */
  static boolean hasAllParts(ReportText report) {
    return report.categories.values().stream().noneMatch(each -> lacksParts(each, report.scale));
  }

  static boolean overfills(Figures category, Figures part, Scale scale) {
    return category.has(Figure.RESERVED)
        && parts(category) + parts(part) - category.sum(Figure.RESERVED) > 2 * rounding(scale);
  }

  private static boolean lacksParts(Figures category, Scale scale) {
    return !category.hasUnusable()
        && category.sum(Figure.RESERVED) - parts(category) > 2 * rounding(scale);
  }

  private static long parts(Figures category) {
    return category.sum(
        Figure.MALLOC,
        Figure.ARENA,
        Figure.MMAP_RESERVED,
        Figure.STACK_RESERVED,
        Figure.TRACKING_OVERHEAD);
  }

  private static long rounding(Scale scale) {
    return scale == Scale.B ? 0 : scale.bytes();
  }

  static boolean hasAllSites(ReportText report) {
    SiteText sites = report.sites;
    if (report.broken || sites.midSite || sites.isFull()) {
      return false;
    }
    if (!sites.announced || report.scale == Scale.GB) {
      // Only a whole diff lists all its sites with no heading.
      return sites.list.isEmpty() || sites.announced || (report.isDiff && hasAllCategories(report));
    }
    // Mapped memory's sites come last, and there always are some.
    return report.statesOmissions
        ? sites.closed
        : !sites.list.isEmpty() && !sites.list.get(sites.list.size() - 1).isMalloc();
  }
}
