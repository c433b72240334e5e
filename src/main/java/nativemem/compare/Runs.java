package nativemem.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nativemem.attribution.Analysis;
import nativemem.findings.Circumstances;
import nativemem.findings.Trend;
import nativemem.findings.Trends;
import nativemem.profile.Amount;
import nativemem.profile.Measure;
import nativemem.profile.Profile;

/** The runs of both sides, numbered with the baseline's first, and the statistic over them. */
final class Runs {
  /** With fewer a side, their ranges say little about how far identical runs differ. */
  static final int ENOUGH = 3;

  /** Twice the most that the peaks of identical runs were seen to differ by. */
  static final double LUCK = 0.2;

  /** Three, not two, because a comparison tests many sites at once. */
  private static final double STANDARD_ERRORS = 3;

  final List<Analysis> all;
  final int[] baseline;
  final int[] candidate;
  private final Map<Integer, Trends> trends = new HashMap<>();
  private final Map<Integer, Circumstances> circumstances = new HashMap<>();

  Runs(List<Analysis> before, List<Analysis> after) {
    this.all = Stream.concat(before.stream(), after.stream()).toList();
    this.baseline = IntStream.range(0, before.size()).toArray();
    this.candidate = IntStream.range(before.size(), all.size()).toArray();
  }

  boolean areFew() {
    return Math.min(baseline.length, candidate.length) < ENOUGH;
  }

  /** The side that has more. Rules are written for a rise, and so hold for a fall too. */
  int[] higher(Change change) {
    return change.bytes() < 0 ? baseline : candidate;
  }

  int[] lower(Change change) {
    return change.bytes() < 0 ? candidate : baseline;
  }

  Profile profile(int run) {
    return all.get(run).profile();
  }

  Trend trend(int run, int[] stacks) {
    return trends(run).of(stacks);
  }

  private Trends trends(int run) {
    return trends.computeIfAbsent(run, unused -> new Trends(all.get(run)));
  }

  Circumstances circumstances(int run) {
    return circumstances.computeIfAbsent(
        run, unused -> new Circumstances(all.get(run), trends(run)));
  }

  /** Says whether a difference in bytes is beyond the thresholds, sampling error and run noise. */
  Change compare(Measure measure, IntFunction<Amount> ofRun, Thresholds thresholds) {
    return compare(measure, ofRun, Amount::bytes, thresholds);
  }

  /** The same, with the thresholds applied to any figure of the amounts. */
  Change compare(
      Measure measure,
      IntFunction<Amount> ofRun,
      ToLongFunction<Amount> figure,
      Thresholds thresholds) {
    Amount[] first = sorted(baseline, ofRun);
    Amount[] second = sorted(candidate, ofRun);
    Amount before = median(first);
    Amount after = median(second);
    RunRange from = range(first, figure);
    RunRange to = range(second, figure);
    int sign = Long.signum(after.bytes() - before.bytes());
    Standing standing = Standing.REAL;
    if (!thresholds.areReached(from.median(), to.median())
        || sign != Long.signum(to.median() - from.median())) {
      standing = Standing.BELOW_THRESHOLDS;
    } else if (Math.abs(after.bytes() - before.bytes()) <= samplingError(before, after)) {
      standing = Standing.SAMPLING;
    } else if (from.directionTo(to, thresholds) == 0) {
      standing = Standing.RUN_NOISE;
    }
    return new Change(
        measure,
        before,
        after,
        range(first, Amount::bytes),
        range(second, Amount::bytes),
        standing);
  }

  /** How far sampling alone could set these two apart. */
  double samplingError(Amount before, Amount after) {
    return STANDARD_ERRORS
        * Math.sqrt(
            variance(before, baseline, after, candidate) / baseline.length
                + variance(after, candidate, before, baseline) / candidate.length);
  }

  private double variance(Amount own, int[] side, Amount other, int[] otherSide) {
    long interval = profile(side[0]).info().interval();
    // Where sampling kept step with a loop, a warning says so, and this is only the least error.
    double variance =
        Double.isNaN(own.variance()) ? (double) own.bytes() * interval : own.variance();
    if (interval <= profile(otherSide[0]).info().interval() || other.blocks() == 0) {
      return variance;
    }
    // A coarse side may have no sample at all of what the finer side saw.
    return Math.max(
        variance, other.bytes() * Math.max(0, interval - (double) other.bytes() / other.blocks()));
  }

  static Amount median(int[] side, IntFunction<Amount> ofRun) {
    return median(sorted(side, ofRun));
  }

  private static Amount median(Amount[] sorted) {
    Amount low = sorted[(sorted.length - 1) / 2];
    Amount high = sorted[sorted.length / 2];
    return new Amount(
        low.bytes() + (high.bytes() - low.bytes()) / 2,
        (low.samples() + high.samples() + 1) / 2,
        (low.blocks() + high.blocks() + 1) / 2,
        (low.variance() + high.variance()) / 2);
  }

  /** The run of a side that has its median or, of two such, the higher. */
  static int typical(int[] side, IntToLongFunction figure) {
    return side.length == 1
        ? side[0]
        : Arrays.stream(side)
            .boxed()
            .sorted(Comparator.comparingLong(figure::applyAsLong))
            .toList()
            .get(side.length / 2);
  }

  private static Amount[] sorted(int[] side, IntFunction<Amount> ofRun) {
    Amount[] amounts = new Amount[side.length];
    Arrays.setAll(amounts, at -> ofRun.apply(side[at]));
    Arrays.sort(amounts, Comparator.comparingLong(Amount::bytes));
    return amounts;
  }

  private static RunRange range(Amount[] amounts, ToLongFunction<Amount> figure) {
    List<RunRange> each = new ArrayList<>(amounts.length);
    for (Amount amount : amounts) {
      each.add(RunRange.exactly(figure.applyAsLong(amount)));
    }
    return RunRange.over(each);
  }
}
