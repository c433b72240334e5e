package nativemem.nmt;

import java.util.List;
import java.util.Objects;

/**
 * Reads the numbers of one line, such as {@code (malloc=48KB type=Other +32KB #48 +32)}. Each may
 * have a unit, and in NMT's diff output is followed by its change.
 */
final class FigureLine {
  private static final List<String> TAG_KEYS = List.of(" type=", " tag=", " Type=", " Tag=");

  /** The category that the line names; empty if it names none. */
  final String tag;

  private final String text;
  private final Scale scale;
  private int at;

  FigureLine(String line, Scale scale) {
    int key = -1;
    for (int i = 0; i < TAG_KEYS.size() && key < 0; i++) {
      key = line.indexOf(TAG_KEYS.get(i));
    }
    int start = key < 0 ? 0 : line.indexOf('=', key) + 1;
    int end = key < 0 ? 0 : tagEnd(line, start);
    this.tag = line.substring(start, end).strip();
    this.text = key < 0 ? line : line.substring(0, key) + line.substring(end);
    this.scale = scale;
  }

  private static int tagEnd(String line, int start) {
    for (int end = start; end < line.length(); end++) {
      boolean beforeNumber =
          end + 2 < line.length()
              && "+-#".indexOf(line.charAt(end + 1)) >= 0
              && isDigit(line, end + 2);
      if (line.charAt(end) == ')' || line.charAt(end) == ',' || beforeNumber) {
        return end;
      }
    }
    return line.length();
  }

  static boolean isDigit(String text, int position) {
    return position < text.length() && text.charAt(position) >= '0' && text.charAt(position) <= '9';
  }

  /** The unit of a line's first figure. A number without one is in bytes. */
  static Scale scaleOf(String line) {
    int keyed = Math.max(line.indexOf("reserved="), line.indexOf("malloc="));
    int end = (keyed < 0 ? line.lastIndexOf('(') : line.indexOf('=', keyed)) + 1;
    while (isDigit(line, end)) {
      end++;
    }
    return Objects.requireNonNullElse(Scale.at(line, end), Scale.B);
  }

  /** Whether any number on the line is followed by a change. */
  static boolean showsChange(String line) {
    for (int at = 2; at < line.length(); at++) {
      if (isSign(line, at)
          && line.charAt(at - 1) == ' '
          && (isDigit(line, at - 2) || line.charAt(at - 2) == 'B')) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSign(String text, int position) {
    return isDigit(text, position + 1)
        && (text.charAt(position) == '+' || text.charAt(position) == '-');
  }

  /** Stores the number after the next occurrence of the key, if there is one. */
  FigureLine read(String key, Figure figure, Figures into) {
    int found = text.indexOf(key, at);
    // A count that follows "peak" is the peak's.
    if (found < 0 || (figure.isCount() && text.lastIndexOf("peak", found) >= 0)) {
      return this;
    }
    at = found + key.length();
    skipSpaces();
    if (!isDigit(text, at)) {
      return this;
    }
    long value = number(figure);
    into.set(figure, value);
    skipSpaces();
    if (isSign(text, at)) {
      boolean grew = text.charAt(at++) == '+';
      long change = number(figure);
      into.setBaseline(
          figure,
          value < 0 || change < 0
              ? Figures.UNUSABLE
              : Math.max(0, grew ? value - change : value + change));
    }
    return this;
  }

  FigureLine readPair(Figure reserved, Figure committed, Figures into) {
    return read("reserved=", reserved, into).read("committed=", committed, into);
  }

  void readMalloc(String key, Figures into) {
    read(key, Figure.MALLOC, into)
        .read("#", Figure.BLOCKS, into)
        .readPeak(Figure.MALLOC_PEAK, Figure.MALLOC, into);
  }

  /** Stores the peak, which is either printed or said to be the present value. */
  void readPeak(Figure peak, Figure present, Figures into) {
    if (text.contains("at peak") && into.has(present)) {
      into.set(peak, into.sum(present));
    } else {
      read("peak=", peak, into);
    }
  }

  private long number(Figure figure) {
    long digits = 0;
    for (; isDigit(text, at); at++) {
      digits = Math.min(digits * 10 + text.charAt(at) - '0', Figures.MAX + 1);
    }
    Scale written = Scale.at(text, at);
    while (at < text.length() && Character.isLetter(text.charAt(at))) {
      at++;
    }
    long unit = figure.isCount() ? 1 : Objects.requireNonNullElse(written, scale).bytes();
    return digits > Figures.MAX / unit ? Figures.UNUSABLE : digits * unit;
  }

  private void skipSpaces() {
    while (at < text.length() && text.charAt(at) == ' ') {
      at++;
    }
  }
}
