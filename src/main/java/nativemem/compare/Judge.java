package nativemem.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import nativemem.attribution.Analysis;
import nativemem.profile.Amount;
import nativemem.profile.Cost;
import nativemem.profile.Measure;
import nativemem.profile.Usage;

/** The statistics: says whether a difference is larger than thresholds, sampling and noise. */
final class Judge {
  /** Three, not two, because a comparison tests many sites at once. */
  private static final double STANDARD_ERRORS = 3;

  private record Side(Amount median, long lowest, long highest, int runs) {
    long spread() {
      return highest - lowest;
    }
  }

  final Thresholds thresholds;
  final int baselineRuns;
  final int runs;
  final List<Analysis> analyses = new ArrayList<>();
  private final long baselineInterval;
  private final long candidateInterval;

  Judge(List<Analysis> baseline, List<Analysis> candidate, Thresholds thresholds) {
    analyses.addAll(baseline);
    analyses.addAll(candidate);
    this.thresholds = thresholds;
    this.baselineRuns = baseline.size();
    this.runs = baseline.size() + candidate.size();
    this.baselineInterval = interval(baseline);
    this.candidateInterval = interval(candidate);
  }

  private static long interval(List<Analysis> side) {
    long interval = 0;
    for (Analysis run : side) {
      interval = Math.max(interval, run.profile().info().interval());
    }
    return interval;
  }

  /** The peak is here the application's own, which the JVM's activity cannot shift. */
  Change judge(Tally tally, Measure measure) {
    return judge(tally, measure, true);
  }

  Change judge(Tally tally, Measure measure, boolean applicationsPeak) {
    Amount[] amounts = new Amount[runs];
    for (int run = 0; run < runs; run++) {
      Usage usage = tally.runs[run];
      amounts[run] =
          measure == Measure.PEAK && applicationsPeak
              ? usage.get(Cost.APPLICATION_PEAK)
              : usage.get(measure.cost);
    }
    Side before = side(Arrays.copyOfRange(amounts, 0, baselineRuns));
    Side after = side(Arrays.copyOfRange(amounts, baselineRuns, runs));
    return new Change(
        measure,
        before.median,
        after.median,
        before.spread(),
        after.spread(),
        standing(before, after));
  }

  /** How far sampling alone could move this change. */
  double samplingError(Change change) {
    return samplingError(change.before(), change.after());
  }

  private Change.Standing standing(Side before, Side after) {
    long change = Math.abs(after.median.bytes() - before.median.bytes());
    if (!thresholds.areReached(before.median.bytes(), after.median.bytes())) {
      return Change.Standing.BELOW_THRESHOLDS;
    }
    if (change <= samplingError(before.median, after.median)) {
      return Change.Standing.SAMPLING;
    }
    Side lower = before.median.bytes() < after.median.bytes() ? before : after;
    Side higher = before.median.bytes() < after.median.bytes() ? after : before;
    // The lower side's spread, as a leak may vary widely from run to run and still be a leak.
    long noise = lower.runs > 1 ? lower.spread() : higher.spread();
    return higher.lowest <= lower.highest || change <= noise
        ? Change.Standing.RUN_NOISE
        : Change.Standing.REAL;
  }

  private double samplingError(Amount before, Amount after) {
    return STANDARD_ERRORS
        * Math.sqrt(
            variance(before, baselineInterval, after) / baselineRuns
                + variance(after, candidateInterval, before) / (runs - baselineRuns));
  }

  /** A coarse side may have no sample at all of what the finer side saw, and so no variance. */
  private double variance(Amount own, long interval, Amount other) {
    if (interval <= Math.min(baselineInterval, candidateInterval) || other.blocks() == 0) {
      return own.variance();
    }
    return Math.max(
        own.variance(),
        other.bytes() * Math.max(0, interval - (double) other.bytes() / other.blocks()));
  }

  private static Side side(Amount[] runs) {
    if (runs.length > 1) {
      Arrays.sort(runs, Comparator.comparingLong(Amount::bytes));
    }
    Amount low = runs[(runs.length - 1) / 2];
    Amount high = runs[runs.length / 2];
    Amount median =
        new Amount(
            low.bytes() + (high.bytes() - low.bytes()) / 2,
            (low.samples() + high.samples() + 1) / 2,
            (low.blocks() + high.blocks() + 1) / 2,
            (low.variance() + high.variance()) / 2);
    return new Side(median, runs[0].bytes(), runs[runs.length - 1].bytes(), runs.length);
  }
}
