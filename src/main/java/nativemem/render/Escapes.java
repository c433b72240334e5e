package nativemem.render;

import java.io.IOException;
import java.io.Writer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Keeps text from an input as text. */
public final class Escapes {
  private static final int MAX_NAME_LENGTH = 1000;

  /** Control characters, line separators and direction overrides. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\x00-\\x1f\\x7f-\\x9f\\u2028-\\u202e\\u2066-\\u2069]");

  private Escapes() {}

  /**
   * One line that no CI runner obeys. They take {@code ##[error]}, {@code ##vso[} and {@code
   * ##teamcity[} anywhere in a line of a job's output, and {@code ::} at its start.
   */
  public static String oneLine(String text) {
    String line =
        StringUtils.isAsciiPrintable(text) ? text : UNPRINTABLE.matcher(text).replaceAll(" ");
    if (line.contains("##")) {
      line = line.replaceAll("##(?=\\w*\\[)", "## ");
    }
    int start = 0;
    while (start < line.length() && Character.isSpaceChar(line.charAt(start))) {
      start++;
    }
    return line.startsWith("::", start)
        ? new StringBuilder(line).insert(start + 1, ' ').toString()
        : line;
  }

  /**
   * The same for JSON, which loses nothing by it: a # occurs only in strings, and has an escape.
   */
  static Writer withoutRunnerCommands(Writer json) {
    return new Writer() {
      private char previous;

      @Override
      public void write(char[] text, int offset, int length) throws IOException {
        int start = offset;
        for (int at = offset; at < offset + length; at++) {
          if (text[at] == '#' && previous == '#') {
            json.write(text, start, at - start);
            json.write("\\u0023");
            start = at + 1;
          }
          previous = text[at];
        }
        json.write(text, start, offset + length - start);
      }

      @Override
      public void flush() throws IOException {
        json.flush();
      }

      @Override
      public void close() throws IOException {
        json.close();
      }
    };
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
    return code(text).replace("\\|", "\\ |").replace("|", "\\|");
  }
}
