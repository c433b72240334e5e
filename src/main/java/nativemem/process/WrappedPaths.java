package nativemem.process;

import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Joins a mapping's path that a terminal wrapped. It starts in column 74, so nearly all are, and a
 * piece of a folder's name would pass for the file's.
 */
final class WrappedPaths {
  private static final Pattern MAPPING = Pattern.compile("[0-9a-f] [r-][w-][x-][ps] [0-9a-f]{8}");

  /** No line of figures, and no sentence of a log. A break may fall within "(deleted)". */
  private static final Pattern REST = Pattern.compile("[^\\s:]*+(?: [(delt)]*+)?");

  private final Consumer<String> next;
  private final int maxLength;
  private String held = "";

  WrappedPaths(Consumer<String> next, int maxLength) {
    this.next = next;
    this.maxLength = maxLength;
  }

  void accept(String line) {
    if (!held.isEmpty() && held.length() <= maxLength && REST.matcher(line).matches()) {
      held += line;
      return;
    }
    flush();
    if (line.indexOf('/') >= 0 && MAPPING.matcher(line).find()) {
      held = line;
    } else {
      next.accept(line);
    }
  }

  void flush() {
    if (!held.isEmpty()) {
      next.accept(held);
      held = "";
    }
  }
}
