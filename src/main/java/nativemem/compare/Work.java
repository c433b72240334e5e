package nativemem.compare;

import java.util.HashMap;
import java.util.Map;
import nativemem.findings.Findings;
import nativemem.profile.Amount;
import nativemem.profile.Cost;

/** How many times as much one side did, going by the busy branches that free what they take. */
final class Work {
  record Ratio(double least, double most) {}

  private final Runs runs;
  private final Branches all;
  private final Map<Integer, Ratio> bySign = new HashMap<>();

  Work(Runs runs, Branches all) {
    this.runs = runs;
    this.all = all;
  }

  /** Of the side that is higher in this change, to the other. */
  Ratio ratio(Change change) {
    return bySign.computeIfAbsent(change.sign(), sign -> measure(change));
  }

  private Ratio measure(Change change) {
    double least = Double.POSITIVE_INFINITY;
    double most = 1;
    for (Branch branch : all.list()) {
      Branches one = Branches.of(branch);
      Amount less = one.cost(Cost.ALLOCATED, runs.lower(change));
      Amount more = one.cost(Cost.ALLOCATED, runs.higher(change));
      if (less.samples() > 0
          && !branch.route.isPool()
          && !branch.isUnclosed()
          && Findings.MANY * one.cost(Cost.STRANDED, runs.higher(change)).samples()
              < more.samples()) {
        double ratio = (double) more.blocks() / (double) less.blocks();
        least = more.samples() >= Findings.MANY ? Math.min(least, ratio) : least;
        most = less.samples() >= Findings.MANY ? Math.max(most, ratio) : most;
      }
    }
    return new Ratio(Double.isFinite(least) ? least : 1, most);
  }
}
