package nativemem.profile;

/**
 * One reading that the JDK's own flight recorder took of the process's memory.
 *
 * @param process tells processes apart, and is never printed
 * @param category the NMT category; empty for the other kinds
 * @param reserved bytes; zero for {@link Kind#RESIDENT}
 * @param committed bytes; for {@link Kind#RESIDENT}, the resident set size
 */
public record JvmMemorySample(
    String process, Kind kind, long epochNanos, String category, long reserved, long committed) {
  public JvmMemorySample in(String knownProcess) {
    return new JvmMemorySample(knownProcess, kind, epochNanos, category, reserved, committed);
  }

  /** The event that the reading came from. */
  public enum Kind {
    CATEGORY,
    TOTAL,
    RESIDENT
  }
}
