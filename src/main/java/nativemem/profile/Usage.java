package nativemem.profile;

/**
 * Every measure of one set of allocations.
 *
 * @param applicationPeak live when the application's own total was highest, which the JVM's
 *     activity cannot shift
 * @param shortLived freed within {@link #SHORT_LIFE_NANOS}
 */
public record Usage(
    Amount allocated, Amount unfreed, Amount peak, Amount applicationPeak, Amount shortLived) {
  public static final long SHORT_LIFE_NANOS = 100_000_000;
  public static final Usage ZERO =
      new Usage(Amount.ZERO, Amount.ZERO, Amount.ZERO, Amount.ZERO, Amount.ZERO);

  public Amount get(Measure measure) {
    return switch (measure) {
      case ALLOCATED -> allocated;
      case UNFREED -> unfreed;
      case PEAK -> peak;
    };
  }

  public Usage plus(Usage other) {
    if (allocated.samples() == 0) {
      return other;
    }
    return new UsageSum().add(this).add(other).total();
  }
}
