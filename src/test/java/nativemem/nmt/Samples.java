package nativemem.nmt;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import nativemem.Cli;

/** The real reports in testdata/nmt, whose README gives what was planted in them. */
final class Samples {
  static final Path FOLDER = Path.of("testdata", "nmt");
  static final long MIB = 1 << 20;

  private Samples() {}

  static Path path(String name) {
    return FOLDER.resolve(name);
  }

  static String text(String name) throws IOException {
    return text(path(name));
  }

  static String text(Path file) throws IOException {
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  /** Runs with this text as standard input. */
  static Cli run(String text, Object... arguments) {
    return Cli.runWithInput(text.getBytes(StandardCharsets.UTF_8), arguments);
  }

  /** The whole JSON report on a text. */
  static JsonNode json(String text) {
    Cli run = run(text, "-", "--format", "json", "--top", 10_000);
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run.json();
  }

  static List<String> warningCodes(JsonNode report) {
    return report.get("warnings").findValuesAsText("code");
  }

  static JsonNode category(JsonNode report, String name) {
    for (JsonNode row : report.at("/categories/rows")) {
      if (row.get("name").asText().equals(name)) {
        return row;
      }
    }
    throw new AssertionError("No category " + name);
  }

  /** A sound report in bytes, from pairs of a category and its malloc bytes. */
  static String report(Object... namesAndBytes) {
    long total = 0;
    StringBuilder body = new StringBuilder();
    for (int at = 0; at < namesAndBytes.length; at += 2) {
      long bytes = ((Number) namesAndBytes[at + 1]).longValue();
      total += bytes;
      body.append(
          String.format(
              Locale.ROOT,
              "-%26s (reserved=%d, committed=%d)\n    (malloc=%d #1)\n\n",
              namesAndBytes[at],
              bytes,
              bytes,
              bytes));
    }
    return "Native Memory Tracking:\n\nTotal: reserved="
        + total
        + ", committed="
        + total
        + "\n\n"
        + body;
  }
}
