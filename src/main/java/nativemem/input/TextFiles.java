package nativemem.input;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Opens text as people save it. */
public final class TextFiles {
  private TextFiles() {}

  /** UTF-8, unless a byte order mark says otherwise, as PowerShell's does. */
  public static BufferedReader open(Path file) throws IOException {
    BOMInputStream in =
        BOMInputStream.builder()
            .setPath(file)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    return new BufferedReader(
        new InputStreamReader(in, Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8")));
  }
}
