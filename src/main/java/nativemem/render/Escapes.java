package nativemem.render;

import org.apache.commons.lang3.StringUtils;

/** Keeps text from an input as text. */
public final class Escapes {
  private static final int MAX_NAME_LENGTH = 1000;

  private Escapes() {}

  /** Replaces control characters, line separators and direction overrides by spaces. */
  public static String oneLine(String text) {
    char[] chars = text.toCharArray();
    for (int at = 0; at < chars.length; at++) {
      char c = chars[at];
      if (Character.isISOControl(c)
          || (c >= 0x2028 && c <= 0x202e)
          || (c >= 0x2066 && c <= 0x2069)) {
        chars[at] = ' ';
      }
    }
    return new String(chars);
  }

  /**
   * One line that fits any budget. Only C++ template names get this long, and JSON has them whole.
   */
  static String shortLine(String text) {
    return StringUtils.abbreviateMiddle(oneLine(text), "…", MAX_NAME_LENGTH);
  }

  /** A Markdown code span, inside which nothing is markup, maths or a mention. */
  static String code(String text) {
    String line = shortLine(text);
    if (line.indexOf('`') < 0) {
      return line.isEmpty() ? "" : "`" + line + "`";
    }
    String fence = "``";
    while (line.contains(fence)) {
      fence = fence.repeat(2);
    }
    return fence + " " + line + " " + fence;
  }

  /** A code span for a table cell, where a pipe would end the cell even inside the span. */
  static String cell(String text) {
    // Parsers disagree about a backslash before an escaped pipe, so the two are kept apart.
    return code(text.replace("\\|", "\\ |")).replace("|", "\\|");
  }
}
