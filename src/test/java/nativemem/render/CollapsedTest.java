package nativemem.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import nativemem.Cli;
import nativemem.Synthetic;
import nativemem.TestData;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Collapsed stacks, as flame graph tools read them. */
class CollapsedTest {
  @ParameterizedTest
  @CsvSource({"allocated, 655926240", "unfreed, 39185834", "peak, 39193802"})
  void everyStackIsListedOnceWhateverTheLimits(String measure, long total) {
    List<String> lines =
        Cli.run(
                TestData.recording("zip-leak"),
                "--format=collapsed",
                "--top=1",
                "--measure",
                measure)
            .out()
            .lines()
            .toList();

    assertThat(lines.stream().map(line -> StringUtils.substringBeforeLast(line, " ")))
        .doesNotHaveDuplicates();
    assertThat(
            lines.stream()
                .mapToLong(line -> Long.parseLong(StringUtils.substringAfterLast(line, " ")))
                .sum())
        .isEqualTo(total);
    assertThat(lines)
        .anyMatch(
            line ->
                line.startsWith(
                    "ZipLeak.main;ZipLeak.compressLeaky;java.util.zip.Deflater.<init>;"));
  }

  @Test
  void namesCannotAddFramesOrLines(@TempDir Path scratch) throws IOException {
    Path file = new Synthetic(10).keep(1, 100, "app!drop<[u8; 4]>\nx < app!main").writeIn(scratch);

    assertThat(Cli.run(file, "--format=collapsed").out()).isEqualTo("main;drop<[u8: 4]> x 100\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"collapsed", "markdown", "html", "json"})
  void noFrameBecomesACommandForACiRunner(String format, @TempDir Path folder) throws Exception {
    Synthetic recording = new Synthetic(1000);
    recording.keep(1, 100, "app!::warning::a");
    recording.keep(2, 100, "app!b ##[error]c");
    Cli run = Cli.run(recording.writeIn(folder), "--raw-frames", "--format", format);

    assertThat(run.out())
        .contains("[error]c")
        .doesNotContainPattern("(?m)##\\w*\\[|^\\s*::warning");
  }
}
