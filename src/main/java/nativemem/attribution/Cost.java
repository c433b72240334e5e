package nativemem.attribution;

import nativemem.profile.Amount;

/** A running sum of one measure, and in a comparison also of the baseline's. */
public final class Cost {
  private long bytes;
  private long samples;
  private long blocks;
  private double variance;
  private long baselineBytes;

  void add(Amount amount) {
    bytes += amount.bytes();
    samples += amount.samples();
    blocks += amount.blocks();
    variance += amount.variance();
  }

  void addBaseline(Amount amount) {
    baselineBytes += amount.bytes();
  }

  public void add(Cost other) {
    bytes += other.bytes;
    samples += other.samples;
    blocks += other.blocks;
    variance += other.variance;
    baselineBytes += other.baselineBytes;
  }

  public void subtract(Cost other) {
    bytes -= other.bytes;
    samples -= other.samples;
    blocks -= other.blocks;
    variance = Math.max(0, variance - other.variance);
    baselineBytes -= other.baselineBytes;
  }

  public Amount amount() {
    return new Amount(bytes, samples, blocks, variance);
  }

  public long baselineBytes() {
    return baselineBytes;
  }

  /** What rankings go by: the size of the change, which without a baseline is the size itself. */
  public long weight() {
    return Math.abs(bytes - baselineBytes);
  }
}
