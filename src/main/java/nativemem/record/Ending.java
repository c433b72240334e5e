package nativemem.record;

/** Why a recording stopped. */
public enum Ending {
  DURATION,
  SIGNAL,
  TARGET_ENDED,
  SIZE_LIMIT,
  DISK_NEARLY_FULL;

  /** Whether less was recorded than the user asked for. */
  public boolean isEarly() {
    return this == SIZE_LIMIT || this == DISK_NEARLY_FULL;
  }
}
