package nativemem.profile;

import org.jspecify.annotations.Nullable;

/**
 * Something that the reader must know before trusting the figures.
 *
 * @param source the input it is about. Kept apart because it is the only text here that is not
 *     ours.
 * @param message plain sentences, with options and commands in backticks
 * @param blocksChecks whether the figures are too weak for a check to pass or fail on them
 * @param blocksPassing whether something is missing, so that what is found holds but finding
 *     nothing proves nothing
 */
public record Warning(
    String code,
    @Nullable String source,
    String message,
    boolean blocksChecks,
    boolean blocksPassing) {
  public Warning(String code, @Nullable String source, String message, boolean blocksChecks) {
    this(code, source, message, blocksChecks, blocksChecks);
  }

  public static Warning blindSpot(String code, @Nullable String source, String message) {
    return new Warning(code, source, message, false, true);
  }

  public static Warning note(String code, @Nullable String source, String message) {
    return new Warning(code, source, message, false);
  }

  public static Warning serious(String code, @Nullable String source, String message) {
    return new Warning(code, source, message, true);
  }
}
