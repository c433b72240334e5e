package nativemem.profile;

/** Adds up many usages without making a new one at each step. */
public final class UsageSum {
  private static final int AMOUNTS = 5;

  private final long[] bytes = new long[AMOUNTS];
  private final long[] samples = new long[AMOUNTS];
  private final long[] blocks = new long[AMOUNTS];
  private final double[] variances = new double[AMOUNTS];

  public UsageSum add(Usage usage) {
    add(0, usage.allocated());
    add(1, usage.unfreed());
    add(2, usage.peak());
    add(3, usage.applicationPeak());
    add(4, usage.shortLived());
    return this;
  }

  public Usage total() {
    return new Usage(amount(0), amount(1), amount(2), amount(3), amount(4));
  }

  private void add(int index, Amount amount) {
    bytes[index] += amount.bytes();
    samples[index] += amount.samples();
    blocks[index] += amount.blocks();
    variances[index] += amount.variance();
  }

  private Amount amount(int index) {
    return samples[index] == 0
        ? Amount.ZERO
        : new Amount(bytes[index], samples[index], blocks[index], variances[index]);
  }
}
