package nativemem.findings;

import java.util.Locale;

/** What a report concludes, gravest first. */
public enum Diagnosis {
  LEAK,
  /** Growth that is not a proven leak. */
  GROWTH,
  /** Nothing was found, but the recording could not have shown it. */
  UNKNOWN,
  NONE;

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
