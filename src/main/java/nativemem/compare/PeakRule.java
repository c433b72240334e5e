package nativemem.compare;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import nativemem.profile.Cost;
import nativemem.profile.Measure;
import nativemem.profile.Timeline;
import nativemem.profile.Usage;

/** Says whether a change in the application's own peak counts. */
final class PeakRule {
  /** A level that a run stays at for a tenth of its time is no coincidence. */
  private static final int SUSTAINED_POINTS = Timeline.POINTS / 10;

  /** So many threads, one for each core of a usual CI runner, can be at one place by chance. */
  private static final int MEETING = 4;

  private final Runs runs;
  private final Criteria criteria;
  private final NewTests newTests;
  private final Work work;

  PeakRule(Runs runs, Criteria criteria, NewTests newTests, Work work) {
    this.work = work;
    this.runs = runs;
    this.criteria = criteria;
    this.newTests = newTests;
  }

  /** Takes out of the change each part that has another explanation, and judges what is left. */
  Standing standing(Branches all, Change peak) {
    double left = (double) Math.abs(peak.bytes());
    double noise = runs.samplingError(peak.before(), peak.after());
    Map<Standing, Long> explained = new EnumMap<>(Standing.class);
    long timing = 0;
    for (Branch branch : all.list()) {
      Branches one = Branches.of(branch);
      long rise = Math.max(0, peak.sign() * one.rise(Measure.PEAK, runs));
      if (rise == 0) {
        continue;
      }
      if (Arrays.stream(branch.usage).anyMatch(Usage::isLeftToCollector)) {
        explained.merge(Standing.COLLECTOR, rise, Long::sum);
      } else if (branch.hasHiddenFrees()) {
        explained.merge(Standing.HIDDEN_FREES, rise, Long::sum);
      } else if (newTests.hold(one, peak)) {
        explained.merge(Standing.NEW_TEST, rise, Long::sum);
      } else {
        long kept =
            criteria.failOn().contains(Measure.UNFREED) && !branch.route.isPool()
                ? Math.min(rise, Math.max(0, peak.sign() * one.rise(Measure.UNFREED, runs)))
                : 0;
        explained.merge(Standing.AS_UNFREED, kept, Long::sum);
        timing +=
            branch.route.isPool()
                    || (one.allocateAlike(runs)
                        && !one.areOnMainThread(runs, runs.higher(peak)[0], Cost.APPLICATION_PEAK))
                ? rise - kept
                : 0;
      }
    }
    long lower = peak.lower().bytes();
    for (Map.Entry<Standing, Long> part : explained.entrySet()) {
      left -= (double) part.getValue();
      if (left <= noise || !criteria.thresholds().areReached(lower, lower + (long) left)) {
        return Collections.max(explained.entrySet(), Map.Entry.comparingByValue()).getKey();
      }
    }
    double luck = Runs.LUCK * (double) lower;
    // The same allocations can meet by chance, as when each thread is caught holding its buffer.
    boolean beyondChance =
        left - (double) timing > luck
            || left > (double) ((MEETING - 1) * lower) + luck
            || (isSustained(all, peak) && !wasNearlyIdle(peak));
    return !runs.areFew() || (left > luck && beyondChance) ? Standing.REAL : Standing.TOO_FEW_RUNS;
  }

  /** Threads seldom meet in a run that got next to no work done, so its peak is no yardstick. */
  private boolean wasNearlyIdle(Change peak) {
    return work.ratio(peak).least() * (double) peak.lower().bytes()
        > MEETING * (double) peak.higher().bytes();
  }

  private boolean isSustained(Branches all, Change peak) {
    int run = runs.higher(peak)[0];
    long[] live =
        runs.profile(run)
            .live(all.where(branch -> branch.amount(Measure.PEAK, run).samples() > 0).stacks(run));
    Arrays.sort(live);
    return (double) live[live.length - SUSTAINED_POINTS]
        > (1 + Runs.LUCK) * (double) peak.lower().bytes();
  }
}
