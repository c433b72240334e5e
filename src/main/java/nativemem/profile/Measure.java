package nativemem.profile;

import java.util.Locale;

/** The three ways to count native memory that a user can choose from. */
public enum Measure {
  /** Every recorded allocation. */
  ALLOCATED(Cost.ALLOCATED),
  /** Blocks still live when the recording ends. */
  UNFREED(Cost.UNFREED),
  /** Blocks live at the moment when the live total was highest. */
  PEAK(Cost.PEAK);

  public final Cost cost;

  Measure(Cost cost) {
    this.cost = cost;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
