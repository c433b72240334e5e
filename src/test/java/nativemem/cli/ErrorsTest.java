package nativemem.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import nativemem.Cli;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A failure is one line with its cause and what to do, an exit code, and no report. */
class ErrorsTest {
  @TempDir Path scratch;

  private static void assertFails(Cli run, int exitCode, String... words) {
    assertThat(run.exitCode()).as(run.err()).isEqualTo(exitCode);
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .hasLineCount(1)
        .startsWith("nativemem-report: ")
        .contains(words)
        .doesNotContain("Exception");
  }

  @ParameterizedTest
  @CsvSource({
    "empty, is empty, chunktime=",
    "not-jfr, JFR recording, nativemem",
    "cpu-only, no native allocations, `nativemem` option",
    "kill-no-events, was killed, chunktime=",
    "flip-metadata-size, damaged, record again",
  })
  void unusableFiles(String name, String cause, String remedy) throws IOException {
    assertFails(Cli.run(TestData.unpacked(name, scratch)), 1, name + ".jfr", cause, remedy);
  }

  @Test
  void aMissingFileEvenBesideAGoodOne() {
    assertFails(
        Cli.run(TestData.recording("intact"), scratch.resolve("gone\n.jfr")),
        1,
        "gone",
        "No such file",
        "Check the path");
  }

  @Test
  void aMissingSuppressionFile() {
    assertFails(
        Cli.run(TestData.recording("intact"), "--suppress", scratch.resolve("gone")),
        1,
        "gone",
        "No such file");
  }

  @Test
  void anEmptyFolder() {
    assertFails(Cli.run(scratch), 1, "holds no files");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--no-such-option",
        "--top=0",
        "--format=pdf",
        "--measure=rss",
        "--include=(",
        "--max-bytes=-1",
        "--max-unfreed=lots",
        "--from=soon",
        "--to=0",
        "--format=csv"
      })
  void wrongUsage(String option) {
    assertFails(Cli.run(TestData.recording("intact"), option), 2, "--help");
  }

  @Test
  void optionsMayComeBeforeTheCommand() {
    Path intact = TestData.recording("intact");

    assertThat(Cli.run("--top", 5, "--check", "diff", intact, intact))
        .isEqualTo(Cli.run("diff", "--top", 5, "--check", intact, intact))
        .returns(0, Cli::exitCode);
    assertThat(Cli.run("--exclude", "diff", intact).out()).startsWith("# Native memory report");
  }

  @Test
  void noInput() {
    assertFails(Cli.run(), 2, "Give a JFR recording");
  }
}
