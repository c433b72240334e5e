package nativemem.profile;

/**
 * One reading that the JDK's own flight recorder took of the process's memory.
 *
 * @param category the NMT category; empty for the other kinds
 * @param reserved bytes; zero for {@link Kind#RESIDENT}
 * @param committed bytes; for {@link Kind#RESIDENT}, the resident set size
 */
public record JvmMemorySample(
    Kind kind, long epochNanos, String category, long reserved, long committed) {
  /** The event that the reading came from. */
  public enum Kind {
    CATEGORY,
    TOTAL,
    RESIDENT
  }
}
