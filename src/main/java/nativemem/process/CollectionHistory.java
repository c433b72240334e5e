package nativemem.process;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/** The heap's use before and after the latest collections, as a JVM lists them, oldest first. */
final class CollectionHistory {

  private static final Pattern MARK =
      Pattern.compile(" GC invocations=(\\d{1,15}) \\(full (\\d{1,15})");

  /** How many have run in the life of the JVM. */
  long all;

  long full;

  private boolean isOpen;
  private boolean isAfter;
  private long previous;
  private long before;
  private long after;

  /** Says whether the line begins or ends a description of the heap. */
  boolean isMark(String line) {
    Matcher mark = MARK.matcher(line);
    if (!mark.find()) {
      return false;
    }
    all = Long.parseLong(mark.group(1));
    full = Long.parseLong(mark.group(2));
    isOpen = Strings.CI.contains(line, "{heap ") || line.startsWith("Heap after");
    if (isOpen) {
      isAfter = Strings.CI.contains(line, "after GC");
      if (!isAfter) {
        previous = after;
        before = 0;
        after = 0;
      }
    }
    return true;
  }

  /** Takes one generation's figure, or the whole heap's. */
  void addUsed(long bytes) {
    if (isOpen && isAfter) {
      after += bytes;
    } else if (isOpen) {
      before += bytes;
    }
  }

  /** What the latest collection that has ended left in use; zero if there was none. */
  long inUse() {
    return isAfter ? after : previous;
  }

  /**
   * Whether two thirds of what was made since the collection before outlived the last. Ordinary
   * work, start-up included, leaves mostly garbage.
   */
  boolean lastKeptMost() {
    return isAfter && before > previous && 3 * (after - previous) >= 2 * (before - previous);
  }
}
