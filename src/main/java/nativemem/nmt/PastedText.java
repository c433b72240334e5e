package nativemem.nmt;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** The lines of a text with what logs and editors do to them undone: escapes, wrapping, spacing. */
final class PastedText {
  private final Lines lines;
  private final IOConsumer<String> other;
  private final Unwrapper unwrapper;
  private final Deque<String> unescaped = new ArrayDeque<>();

  /** The other reader gets each line as it stands. */
  PastedText(Reader text, IOConsumer<String> other) {
    this.other = other;
    this.lines = new Lines(text);
    this.unwrapper = new Unwrapper(this::nextUnescaped);
  }

  /** The next line that is not blank; null after the last. */
  @Nullable String next() throws IOException {
    String line = unwrapper.next();
    return line == null ? null : StringUtils.normalizeSpace(line);
  }

  /** Whether the line just returned ends the text with no line break, and so may have been cut. */
  boolean mayBeCut() {
    return lines.endedMidLine() && unescaped.isEmpty() && unwrapper.isDrained();
  }

  private @Nullable String nextUnescaped() throws IOException {
    if (unescaped.isEmpty()) {
      String line = lines.next();
      if (line == null) {
        return null;
      }
      other.accept(line);
      // A JSON log holds a whole report in one string, and some encoders escape = and < too.
      if (!line.contains("\\u00") && !(line.contains("\\n") && line.contains("reserved="))) {
        return ascii(line);
      }
      unescape(line).lines().forEach(part -> unescaped.add(ascii(part)));
    }
    return unescaped.isEmpty() ? "" : unescaped.remove();
  }

  private static String unescape(String line) {
    try {
      return StringEscapeUtils.unescapeJson(line);
    } catch (IllegalArgumentException e) {
      return line; // Not JSON after all.
    }
  }

  /**
   * NMT prints ASCII alone. Anything else was a terminal's colour, or a dash or a space in some
   * encoding.
   */
  private static String ascii(String line) {
    char[] characters =
        (line.indexOf('\033') < 0 ? line : line.replaceAll("\033\\[[\\d;]*[mK]", "")).toCharArray();
    for (int at = 0; at < characters.length; at++) {
      char character = characters[at];
      if (character > '~' || character == '\t') {
        boolean dash =
            character == '−' || Character.getType(character) == Character.DASH_PUNCTUATION;
        characters[at] = dash ? '-' : ' ';
      }
    }
    return new String(characters);
  }
}
