package nativemem.compare;

import java.util.EnumMap;
import java.util.Map;
import nativemem.attribution.Analysis;
import nativemem.findings.Site;
import nativemem.findings.Sites;
import nativemem.findings.Trend;
import nativemem.findings.Trends;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.Profile;
import nativemem.profile.Usage;

/** Restates a run as if it had done more or less of the same work. */
public final class Scaling {
  private Scaling() {}

  /**
   * Memory that has stopped growing does not depend on the amount of work, so it stays as it is.
   */
  public static Analysis apply(Analysis run, double factor) {
    Profile profile = run.profile();
    double[] held = new double[profile.stacks().count()];
    double[] allocated = new double[held.length];

    Trends trends = new Trends(run);
    for (Site site : Sites.of(run, trends)) {
      Usage sum = site.usage();
      Trend trend = trends.of(site.stacks());
      boolean settled = trend.kind() == Trend.Kind.SET_UP_ONCE || trend.hasLevelledOff();
      for (int stack : site.stacks()) {
        held[stack] = trend.isGrowing() ? factor : 1;
        allocated[stack] =
            settled && sum.allocated().bytes() < 2 * sum.unfreed().bytes() ? 1 : factor;
      }
    }
    Map<Cost, Amounts> costs = new EnumMap<>(Cost.class);
    for (Cost cost : Cost.ALL) {
      costs.put(
          cost,
          profile
              .column(cost)
              .times(
                  cost == Cost.ALLOCATED || cost == Cost.SHORT_LIVED || cost == Cost.COLLECTED
                      ? allocated
                      : held));
    }
    return new Analysis(profile.with(costs), run.named(), run.stacks(), run.settings());
  }
}
