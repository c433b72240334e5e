package nativemem.profile;

import java.util.Locale;

/** The three ways to count native memory. */
public enum Measure {
  /** Every recorded allocation. */
  ALLOCATED,
  /** Blocks still live when the recording ends. */
  UNFREED,
  /** Blocks live at the moment when the live total was highest. */
  PEAK;

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
