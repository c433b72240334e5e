package nativemem.nmt;

import java.io.IOException;
import java.io.Reader;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Splits text into lines in bounded memory, as a log may hold a line of any length. */
final class Lines {
  private static final int MAX_LENGTH = 1 << 20;

  private final Reader reader;
  private final char[] buffer = new char[1 << 14];
  private final StringBuilder line = new StringBuilder();
  private int at;
  private int end;
  private boolean endedMidLine;

  Lines(Reader reader) {
    this.reader = reader;
  }

  /** The next line, cut to {@link #MAX_LENGTH}; null after the last. */
  @Nullable String next() throws IOException {
    line.setLength(0);
    while (end >= 0) {
      int start = at;
      while (at < end && buffer[at] != '\n' && buffer[at] != '\r') {
        at++;
      }
      line.append(buffer, start, Math.min(at - start, MAX_LENGTH - line.length()));
      if (at++ < end) {
        return line.toString();
      }
      at = 0;
      end = reader.read(buffer);
    }
    endedMidLine |= !StringUtils.isBlank(line);
    return line.isEmpty() ? null : line.toString();
  }

  /** Whether the last line has been returned, and had no line break. */
  boolean endedMidLine() {
    return endedMidLine;
  }
}
