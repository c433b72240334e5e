package nativemem;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Intact recordings warn when their figures are weakened, and only then. */
class WarningsTest {
  @ParameterizedTest
  @CsvSource({
    "zip-leak-ratelimit, rate-limited, ratelimit",
    "resumed, recording-gap, stopped and resumed",
    "dropped-events, dropped-events, dropped events",
    "dropped-events, missing-frees, lacks at least",
    "two-processes, separate-runs, nativemem-report diff",
  })
  void aWeaknessIsToldAtTheTopAndOnStandardError(String name, String code, String words) {
    Cli run = Cli.run(recording(name));

    assertThat(run.exitCode()).isZero();
    assertThat(run.firstLines(12)).contains("[!WARNING]", words);
    assertThat(run.err()).contains(words);
    assertThat(Report.of(recording(name), "--top", 1).warnings()).contains(code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "intact",
        "steady",
        "steady-jfrsync",
        "steady-jfrsync-25",
        "steady-no-cstack",
        "sizes-64k",
        "late-free",
        "straddle-chunks",
        "tsc-clock",
        "deep-stack",
        "c-program",
        "profiler-4.0"
      })
  void aCleanRecordingGetsNone(String name) {
    Cli run = Cli.run(recording(name));

    assertThat(run.out()).startsWith("# Native memory report").doesNotContain("[!WARNING]");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void aPauseBetweenChunksIsNotALoss(@TempDir Path scratch) throws IOException {
    Synthetic first = new Synthetic(5000);
    Synthetic second = new Synthetic(5000).startingAt(5000).continuing();
    for (int call = 0; call < 6000; call++) {
      long millis = 400 + 800L * (call / 1000);
      first.hold(millis, millis, 100, "libapp.so!work");
      second.hold(millis, millis, 100, "libapp.so!work");
    }
    Report report = Report.of(first.writeIn(scratch), second.writeIn(scratch));
    assertThat(report.json().at("/recording/runs").asInt()).isEqualTo(1);
    assertThat(report.warnings()).isEmpty();
  }

  @Test
  void droppedEventsAddNoFalseBlocksToWhatIsTrulyKept() {
    assertThat(Report.of(recording("dropped-events")).unfreedBy("W.raceKeep"))
        .isEqualTo(new Report.Held(9_255 * 1_201, 9_255));
  }
}
