package nativemem.app;

import java.util.List;
import nativemem.attribution.Analysis;
import nativemem.compare.Scaling;
import org.jspecify.annotations.Nullable;

/**
 * How much work each run of a diff did, so that all can be scaled to the first.
 *
 * @param operations a count for each side or for each run; empty if they were not counted
 */
public record Workload(boolean perSecond, List<Double> operations) {
  private static final String COUNTS =
      "--operations needs a number above 0 for each side, or for each run";

  public Workload {
    UsageException.require(
        !perSecond || operations.isEmpty(), "Give --per-second or --operations, not both");
    UsageException.require(
        operations.size() != 1
            && operations.stream().allMatch(count -> count > 0 && Double.isFinite(count)),
        COUNTS);
  }

  /** What work is counted in; null if the runs are compared as they are. */
  @Nullable String unit() {
    return perSecond ? "second" : operations.isEmpty() ? null : "operation";
  }

  void scaleToFirst(List<Analysis> runs, int baselineRuns) {
    UsageException.require(operations.size() <= 2 || operations.size() == runs.size(), COUNTS);
    for (int run = 1; unit() != null && run < runs.size(); run++) {
      runs.set(
          run,
          Scaling.apply(
              runs.get(run), work(runs, 0, baselineRuns) / work(runs, run, baselineRuns)));
    }
  }

  private double work(List<Analysis> runs, int run, int baselineRuns) {
    if (perSecond) {
      return Math.max(1, (double) runs.get(run).profile().info().durationNanos());
    }
    return operations.get(operations.size() == runs.size() ? run : run < baselineRuns ? 0 : 1);
  }
}
