package nativemem.findings;

import java.util.Arrays;
import java.util.function.IntPredicate;
import nativemem.attribution.Analysis;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Resource;
import nativemem.profile.Amount;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.Lives;
import nativemem.profile.Profile;
import nativemem.profile.Timeline;
import nativemem.profile.Usage;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Judges stacks by when their stranded blocks were born.
 *
 * <p>Take the time from the first such birth to the end of the application's work, and set its
 * first third aside as warm-up. The stacks are growing if the last third strands at least half as
 * many blocks as the middle one: a leak keeps its pace, and a cache that fills slows down.
 */
public final class Trends {
  /** Fewer separate moments, or fewer samples, than this show no pattern. */
  static final int MIN_BIRTHS = 4;

  /** Births within this part of the recording are one burst. */
  private static final int BURST = 8;

  private static final int END = Timeline.POINTS - 1;

  private final Analysis analysis;
  private final Profile profile;
  private final Lives lives;
  private final double secondsPerPoint;
  private final int burstPoints;

  /** The last point at which the application allocated repeatedly. An idle tail proves nothing. */
  private final int workEnd;

  /** How many blocks were freed by code that worked until then; below zero until it is needed. */
  private long churn = -1;

  public Trends(Analysis analysis) {
    this.analysis = analysis;
    this.profile = analysis.profile();
    this.lives = profile.lives();
    Timeline timeline = profile.timeline();
    this.secondsPerPoint =
        (timeline == null ? 1 : Math.max(1, timeline.durationNanos())) / 1e9 / Timeline.POINTS;
    this.burstPoints = Math.max(MIN_BIRTHS, (lives.lastPoint() - lives.firstPoint() + 1) / BURST);
    Amounts allocated = profile.column(Cost.ALLOCATED);
    int last = 0;
    for (int stack : analysis.stacks()) {
      if (allocated.samples(stack) >= 2 * MIN_BIRTHS
          && analysis.named().owner(stack).mayBeApplication()) {
        last = Math.max(last, lives.lastBirths()[stack]);
      }
    }
    this.workEnd = Math.min(last, lives.lastPoint());
  }

  public Trend of(int[] stacks) {
    Amount unfreed = profile.column(Cost.UNFREED).sum(stacks);
    if (unfreed.samples() == 0) {
      return new Trend(Trend.Kind.FREED);
    }
    if (unfreed.isEstimate() && unfreed.samples() < MIN_BIRTHS) {
      return new Trend(Trend.Kind.UNSURE);
    }
    Amount stranded = profile.column(Cost.STRANDED).sum(stacks);

    if (stranded.samples() > 0) {
      Trend trend =
          byBirths(
              stacks,
              lives.strandedSamples().sum(stacks),
              lives.strandedBytes().sum(stacks),
              judgedUntil(stacks));
      if (trend.isGrowing() || 2 * stranded.bytes() >= unfreed.bytes()) {
        return trend;
      }
    }
    return inFlight(stacks, unfreed);
  }

  private int judgedUntil(int[] stacks) {
    int until = 0;
    for (int stack : stacks) {
      if (profile.column(Cost.STRANDED).samples(stack) > 0) {
        until = Math.max(until, lives.judgedUntil()[stack]);
      }
    }
    return until;
  }

  private Trend byBirths(int[] stacks, long[] counts, long[] bytes, int judgedUntil) {
    int first = END;
    int last = 0;
    int moments = 0;
    for (int point = 0; point <= END; point++) {
      if (counts[point] > 0) {
        first = Math.min(first, point);
        last = point;
        moments++;
      }
    }
    int end = Math.max(last, Math.min(workEnd, judgedUntil));
    int span = end - first + 1;
    int third = span / 3;
    int middle = end - 2 * third;
    long earlier = sum(counts, middle + 1, end - third);
    long later = sum(counts, end - third + 1, end);
    // Chance alone moves a count by its square root.
    boolean keepsPace = later > 0 && later >= earlier / 2.0 - Math.sqrt((double) earlier);
    boolean burst = moments < MIN_BIRTHS || last - first + 1 < burstPoints;
    if (!burst && keepsPace && momentsAfter(counts, middle) > 1) {
      double rate = rate(bytes, Math.max(first, middle), last);
      // Where lives are long only the oldest blocks can be judged, and those may be a cache's
      // favourites.
      boolean convincing =
          workEnd - end <= burstPoints
              || (4 * span > workEnd - first
                  && earlier + later >= Findings.MANY
                  && !hasStoodStill(stacks, rate));
      if (convincing && !wentQuietEarly(stacks, last)) {
        double late = (double) sum(bytes, middle + 1, end);
        return new Trend(Trend.Kind.GROWING, rate, late / (double) sum(bytes, first, end), middle);
      }
      if (convincing && !profile.info().endIsLost()) {
        return new Trend(Trend.Kind.STOPPED_WITH_WORK);
      }
    }
    if (first > lives.lastPoint() - burstPoints
        || (burst
            && 2 * first > END
            && last >= workEnd
            && sum(counts, first, last) >= Findings.MANY)) {
      return new Trend(Trend.Kind.RECENT);
    }
    return new Trend(
        burst
            ? Trend.Kind.SET_UP_ONCE
            : profile.info().endIsLost() ? Trend.Kind.GREW : Trend.Kind.LEVELLED_OFF);
  }

  /**
   * From the end of one slice with births to the last, so that it spans whole gaps between them.
   */
  private double rate(long[] bytes, int after, int last) {
    int from = after;
    while (bytes[from] == 0) {
      from++;
    }
    // The last slice is cut short where the work ends, so it is left out if there are plenty.
    int to = momentsAfter(bytes, from) > 2 * MIN_BIRTHS && bytes[last - 1] > 0 ? last - 1 : last;
    return (double) sum(bytes, from + 1, to) / (Math.max(1, to - from) * secondsPerPoint);
  }

  /**
   * Blocks that are replaced in good time. That is still growth if each is larger, as by realloc.
   */
  private Trend inFlight(int[] stacks, Amount unfreed) {
    long[] changes = profile.liveChanges().sum(stacks);
    if (unfreed.samples() < MIN_BIRTHS && NumberUtils.min(changes) >= 0) {
      Trend trend = byBirths(stacks, changes, changes, END);
      if (trend.isGrowing()) {
        return trend;
      }
    }
    long[] live = profile.live(stacks);
    long low = NumberUtils.min(Arrays.copyOfRange(live, Timeline.POINTS / 2, Timeline.POINTS));
    return new Trend(
        2 * low >= unfreed.bytes() ? Trend.Kind.LEVELLED_OFF : Trend.Kind.RISES_AND_FALLS);
  }

  /**
   * Whether the level moved, in the last quarter of the work, by less than half of what a leak
   * adds.
   */
  private boolean hasStoodStill(int[] stacks, double bytesPerSecond) {
    long[] live = Arrays.copyOfRange(profile.live(stacks), workEnd - workEnd / 4, workEnd + 1);
    return 2.0 * (double) (NumberUtils.max(live) - NumberUtils.min(live))
        < bytesPerSecond * secondsPerPoint * (live.length - 1);
  }

  /**
   * Whether these stacks may be a cache that filled, after which the application needed no more
   * native memory. Not so if blocks were also being made and freed, until that same moment.
   */
  private boolean wentQuietEarly(int[] stacks, int last) {
    if (2 * Math.max(last, workEnd) >= lives.firstPoint() + lives.lastPoint()) {
      return false;
    }
    long held = profile.column(Cost.UNFREED).sum(stacks).samples();
    if (churn < 0) {
      // Reading jars is what every start-up does, and is no sign of load.
      IntPredicate readsJars =
          analysis.named().through(function -> Resource.JAR_INFLATERS.isOn(function.qualifiedName));
      Usage usage =
          analysis
              .ownedBy(Owner.APPLICATION)
              .where(stack -> lives.lastBirths()[stack] + 1 >= workEnd && !readsJars.test(stack))
              .total();
      churn = usage.allocated().samples() - usage.unfreed().samples();
    }
    return churn < held;
  }

  private static int momentsAfter(long[] values, int point) {
    int moments = 0;
    for (int at = point + 1; at <= END; at++) {
      moments += values[at] > 0 ? 1 : 0;
    }
    return moments;
  }

  static long sum(long[] values, int from, int to) {
    long sum = 0;
    for (int point = from; point <= to; point++) {
      sum += values[point];
    }
    return sum;
  }
}
