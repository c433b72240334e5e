package nativemem.nmt;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Splits text into lines in bounded memory, as a log may hold a line of any length. */
final class Lines {
  private static final int MAX_LENGTH = 1 << 20;

  private final Reader reader;
  private final char[] buffer = new char[1 << 14];
  private final StringBuilder line = new StringBuilder();
  private int at;
  private int end;

  Lines(Reader reader) {
    this.reader = reader;
  }

  /** The next line that has its line break, cut to {@link #MAX_LENGTH}; null after the last. */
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
    return null;
  }

  /** What followed the last line break, once {@link #next} has returned null. */
  String rest() {
    return line.toString();
  }
}
