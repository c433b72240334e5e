package nativemem.compare;

/** What counts as a change: it must reach both. */
public record Thresholds(long minBytes, double minPercent) {
  public boolean areReached(long before, long after) {
    long change = Math.abs(after - before);
    return change > 0
        && change >= minBytes
        && change * 100.0 >= minPercent * Math.min(before, after);
  }
}
