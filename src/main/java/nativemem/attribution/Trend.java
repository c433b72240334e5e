package nativemem.attribution;

import java.util.Arrays;
import nativemem.profile.Amount;
import nativemem.profile.Timeline;

/**
 * How a site's unfreed memory came about.
 *
 * @param bytesPerSecond zero unless growing
 */
public record Trend(Kind kind, double bytesPerSecond) {
  /** Only {@link #GROWING} suggests a leak. */
  public enum Kind {
    GROWING("growing"),
    LEVELLED_OFF("levelled off"),
    /** It had stopped growing in the events that survive, but the last ones are lost. */
    GREW("grew, end unknown"),
    SET_UP_ONCE("set up once"),
    RECENT("only recent"),
    RISES_AND_FALLS("rises and falls"),
    UNSURE("too few samples"),
    FREED("all freed");

    public final String label;

    Kind(String label) {
      this.label = label;
    }
  }

  private static final int END = Timeline.POINTS - 1;
  private static final int QUARTER = Timeline.POINTS / 4;
  private static final int EIGHTH = Timeline.POINTS / 8;
  private static final int MIN_SAMPLES = 4;
  private static final int MIN_RISES = 3;

  /** Growth below this share of the site's bytes is jitter. */
  private static final double MIN_GROWTH = 0.02;

  /** Judges by the floor, the level that live bytes never again fall below, to ignore churn. */
  public static Trend of(long[] live, Amount unfreed, long durationNanos, boolean endIsLost) {
    long[] floor = floor(live);
    Kind kind = kindOf(live, unfreed);
    if (kind != Kind.GROWING) {
      return new Trend(kind == Kind.LEVELLED_OFF && endIsLost ? Kind.GREW : kind, 0);
    }
    if (!outgrowsItsFalls(live, floor)) {
      // The end is somewhere in a swing, so only the lows tell the rate.
      double halfSeconds = Math.max(1, durationNanos) / 2e9;
      return new Trend(kind, (low(live, 3) - low(live, 1)) / halfSeconds);
    }
    // From after the first rise and the first quarter, where setting up would inflate the rate.
    int from = Math.max(QUARTER, reaches(floor, 1));
    int to = reaches(floor, floor[END]);
    double seconds = Math.max(1, to - from) * (Math.max(1, durationNanos) / 1e9) / Timeline.POINTS;
    return new Trend(kind, (floor[END] - floor[from]) / seconds);
  }

  public static Kind kindOf(long[] live, Amount unfreed) {
    if (live[END] == 0) {
      return Kind.FREED;
    }
    return unfreed.variance() > 0 && unfreed.samples() < MIN_SAMPLES
        ? Kind.UNSURE
        : kind(live, floor(live));
  }

  private static long[] floor(long[] live) {
    long[] floor = live.clone();
    for (int point = END - 1; point >= 0; point--) {
      floor[point] = Math.min(floor[point], floor[point + 1]);
    }
    return floor;
  }

  private static Kind kind(long[] live, long[] floor) {
    long end = floor[END];
    double step = end * MIN_GROWTH;
    boolean stillRising =
        rises(floor, END - QUARTER, END) > 0
            && (outgrowsItsFalls(live, floor) || lowsKeepRising(live, floor));
    boolean throughout =
        rises(floor, QUARTER, 2 * QUARTER) > 0
            && rises(floor, 2 * QUARTER, 3 * QUARTER) > 0
            && rises(floor, QUARTER, END) >= 2 * MIN_RISES;
    if (stillRising && throughout && floor[END - EIGHTH] - floor[QUARTER] >= step) {
      return Kind.GROWING;
    }
    if (cameDownBefore(live, floor)) {
      return Kind.RISES_AND_FALLS;
    }
    if (floor[END - EIGHTH] <= end / 10) {
      return Kind.RECENT;
    }
    long earlierHigh = 0;
    for (int point = 0; point < 2 * QUARTER; point++) {
      earlierHigh = Math.max(earlierHigh, live[point]);
    }
    boolean gradual =
        reaches(floor, end - end / 10) - reaches(floor, Math.max(1, end / 10)) >= EIGHTH / 2
            && rises(floor, 0, END) >= MIN_RISES;
    if (stillRising
        && gradual
        && rises(floor, QUARTER, END) >= MIN_RISES
        && end - earlierHigh >= step) {
      return Kind.GROWING;
    }
    return gradual ? Kind.LEVELLED_OFF : Kind.SET_UP_ONCE;
  }

  /**
   * Whether it was as high before and fell, and has not since stayed up for far longer than then.
   */
  private static boolean cameDownBefore(long[] live, long[] floor) {
    long high = floor[END] - floor[END] / 5;
    int longest = 0;
    int stretch = 0;
    for (int point = 0; point < END; point++) {
      stretch = live[point] >= high && floor[point] < live[point] / 2 ? stretch + 1 : 0;
      longest = Math.max(longest, stretch);
    }
    int held = END - reaches(floor, high);
    return longest > 0 && (held < EIGHTH || held <= 2 * longest);
  }

  /**
   * The floor of any level that swings creeps up towards the end, where no later low is left to
   * pull it down. So a rise proves growth only if it is well above the swings.
   */
  private static boolean outgrowsItsFalls(long[] live, long[] floor) {
    return floor[END] - floor[QUARTER] > 2 * deepestFall(live, floor);
  }

  /** Growth beneath larger swings: each quarter's low is clearly above the one before. */
  private static boolean lowsKeepRising(long[] live, long[] floor) {
    long leastRise = Math.min(low(live, 2) - low(live, 1), low(live, 3) - low(live, 2));
    boolean floorIsOftenSeen =
        rises(floor, QUARTER, 2 * QUARTER) >= QUARTER / 3
            && rises(floor, 2 * QUARTER, 3 * QUARTER) >= QUARTER / 3;
    return leastRise > (floorIsOftenSeen ? 0 : deepestFall(live, floor) / 5);
  }

  /** After the first quarter, since setting up often frees much. */
  private static long deepestFall(long[] live, long[] floor) {
    long deepest = 0;
    for (int point = QUARTER; point <= END; point++) {
      deepest = Math.max(deepest, live[point] - floor[point]);
    }
    return deepest;
  }

  private static long low(long[] live, int quarter) {
    return Arrays.stream(live, quarter * QUARTER, (quarter + 1) * QUARTER).min().orElseThrow();
  }

  /** How many points after {@code from} add a noticeable part of the final level. */
  private static int rises(long[] floor, int from, int to) {
    int rises = 0;
    for (int point = from + 1; point <= to; point++) {
      rises += floor[point] - floor[point - 1] > floor[END] * MIN_GROWTH / Timeline.POINTS ? 1 : 0;
    }
    return rises;
  }

  private static int reaches(long[] floor, long level) {
    int point = 0;
    while (point < END && floor[point] < level) {
      point++;
    }
    return point;
  }
}
