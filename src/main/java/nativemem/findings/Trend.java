package nativemem.findings;

/**
 * How a site's unfreed memory came about.
 *
 * @param bytesPerSecond zero unless growing
 * @param lateShare of a growing site's bytes, the share that came after it was set up
 * @param setUpUntil the last point of the timeline at which it may still have been setting up
 */
public record Trend(Kind kind, double bytesPerSecond, double lateShare, int setUpUntil) {
  /** Only {@link #GROWING} suggests a leak. */
  public enum Kind {
    GROWING("growing"),
    LEVELLED_OFF("levelled off"),
    /** It grew for as long as the application used native memory at all, which was not for long. */
    STOPPED_WITH_WORK("levelled off"),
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

  Trend(Kind kind) {
    this(kind, 0, 0, 0);
  }

  public boolean isGrowing() {
    return kind == Kind.GROWING;
  }

  /** Whether it took a while to reach its size, and then stayed there. */
  public boolean hasLevelledOff() {
    return kind == Kind.LEVELLED_OFF || kind == Kind.STOPPED_WITH_WORK;
  }
}
