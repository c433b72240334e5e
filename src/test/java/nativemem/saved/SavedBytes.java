package nativemem.saved;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import nativemem.Cli;
import org.apache.commons.lang3.ArrayUtils;

/** Opens saved profiles up, and closes them again with a right length and checksum. */
final class SavedBytes {
  static final int HEADER = 16;

  private SavedBytes() {}

  static Path save(Path file, Object... arguments) {
    Cli run = Cli.run(ArrayUtils.addAll(arguments, "-o", file));
    assertThat(run.exitCode()).as(run.err()).isZero();
    return file;
  }

  static byte[] body(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    return new GZIPInputStream(new ByteArrayInputStream(bytes, HEADER, bytes.length))
        .readAllBytes();
  }

  static String text(Path file) throws IOException {
    return new String(body(file), StandardCharsets.UTF_8);
  }

  static byte[] of(Map<String, byte[]> columns) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      CodedOutputStream body = CodedOutputStream.newInstance(gzip);
      for (Map.Entry<String, byte[]> column : columns.entrySet()) {
        body.writeStringNoTag(column.getKey());
        body.writeByteArrayNoTag(column.getValue());
      }
      body.flush();
    }
    return SavedFile.frame(packed.toByteArray());
  }
}
