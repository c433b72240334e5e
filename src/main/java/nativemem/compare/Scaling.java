package nativemem.compare;

import java.util.ArrayList;
import java.util.List;
import nativemem.attribution.Analysis;
import nativemem.attribution.Charge;
import nativemem.attribution.Site;
import nativemem.attribution.Sites;
import nativemem.attribution.Trend;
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
    List<Charge> charges = new ArrayList<>();
    long peakAdded = 0;
    for (Site site : Sites.of(run)) {
      Usage sum = site.usage();
      Trend.Kind trend = Trend.kindOf(site.live(), sum.unfreed());
      double held = trend == Trend.Kind.GROWING ? factor : 1;
      boolean settled = trend == Trend.Kind.SET_UP_ONCE || trend == Trend.Kind.LEVELLED_OFF;
      double allocated =
          settled && sum.allocated().bytes() < 2 * sum.unfreed().bytes() ? 1 : factor;
      peakAdded += Math.round(sum.applicationPeak().bytes() * (held - 1));
      for (Charge charge : site.charges()) {
        Usage usage = charge.usage();
        Usage scaled =
            new Usage(
                usage.allocated().times(allocated),
                usage.unfreed().times(held),
                usage.peak().times(held),
                usage.applicationPeak().times(held),
                usage.shortLived().times(factor));
        charges.add(new Charge(charge.trace(), charge.lines(), scaled, charge.history()));
      }
    }
    Profile restated =
        new Profile(
            profile.entries(),
            profile.threads(),
            profile.sizes(),
            profile.leftOut(),
            profile.timeline(),
            profile.coincidentApplicationPeak() + peakAdded,
            profile.info(),
            profile.warnings());
    return new Analysis(restated, charges, run.functions(), run.settings());
  }
}
