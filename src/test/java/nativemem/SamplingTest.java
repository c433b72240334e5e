package nativemem;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import nativemem.profile.RecordingInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sampled recordings are scaled up, and say how unsure that makes them. */
class SamplingTest {
  private static final String SITE = Synthetic.UNSAFE + "com.acme.Cache#load:7";

  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({
    "Sizes.keepSmall, 20000000",
    "Sizes.borrowMedium, 40000000",
    "Sizes.borrowLarge, 50000000"
  })
  void estimatesAreNearTheTrueBytes(String function, long truth) {
    JsonNode allocated =
        Report.of(
                recording("sizes-64k"),
                "--include",
                function,
                "--exclude",
                "clinit|InterpreterRuntime")
            .json()
            .at("/totals/allocated");

    // Twice the 95% interval, so that a new recording does not fail by chance.
    assertThat(allocated.get("bytes").asLong())
        .isCloseTo(truth, within(2 * allocated.get("margin").asLong()));
    assertThat(allocated.get("margin").asLong()).isLessThan(truth / 5);
  }

  @Test
  void theTotalIsFarCloserThanAnySite() {
    Report report = Report.of(recording("sizes-64k"), "--include", "Sizes");

    assertThat(report.total("allocated").bytes()).isCloseTo(110_000_000, withinPercentage(3));
  }

  @Test
  void aSmallSampleStandsForTheIntervalAndALargeOneForItself() throws IOException {
    Path file =
        new Synthetic(1000)
            .setting("nativemem", 1000)
            .keep(1, 100, SITE)
            .keep(2, 5000, SITE)
            .writeIn(scratch);

    JsonNode unfreed = Report.of(file).json().at("/totals/unfreed");

    assertThat(Report.Held.of(unfreed)).isEqualTo(new Report.Held(1000 + 5000, 10 + 1));
    assertThat(unfreed.get("samples").asLong()).isEqualTo(2);
    assertThat(unfreed.get("margin").asLong()).isEqualTo(Math.round(1.96 * Math.sqrt(1000 * 900)));
  }

  @Test
  void oneSampleIsShownAsUnsure() throws IOException {
    Path file =
        new Synthetic(1000).setting("nativemem", 1 << 20).keep(1, 100, SITE).writeIn(scratch);

    assertThat(Cli.run(file).firstLines(40))
        .contains("estimates", "~1 MiB ± ", "(1 sample)", "too few samples");
  }

  @Test
  void exactFiguresAreNotMarkedAsEstimates() {
    assertThat(Cli.run(recording("steady")).firstLines(20)).doesNotContain("~", "±", "estimates");
  }

  @Test
  void anUnstatedIntervalIsNoticedAndCanBeGiven() {
    assertThat(Report.of(recording("sampled-4.0")).warnings()).containsExactly("unstated-sampling");

    Report given = Report.of(recording("sampled-4.0"), "--interval", "64k");
    assertThat(given.warnings()).doesNotContain("unstated-sampling");
    assertThat(given.unfreedBy("W.leakA").bytes()).isCloseTo(20_020_000, withinPercentage(2));
  }

  @Test
  void aStatedIntervalWinsOverTheOption() {
    Report report = Report.of(recording("steady"), "--interval", "1m");

    assertThat(report.warnings()).containsExactly("interval-ignored");
    assertThat(report.unfreedBy("Steady.keep").bytes()).isEqualTo(3_000_000);
  }

  @Test
  void atTheRecommendedIntervalMarginsHoldOnShortRegularLoops() throws Exception {
    Recorder loop = Recorder.of("com.example.planted.Loop", scratch);
    int covered = 0;
    for (long kept : new long[] {1000, 4096, 10_000, 32_768, 50_000}) {
      // Turns of a round length are those that keep step with a round interval.
      for (long turn : new long[] {65_536, 100_000, 2 * kept, kept + 512}) {
        Path file =
            loop.record(Recorder.JAVA, RecordingInfo.SAMPLING_OPTION, 10_000, kept, turn - kept);
        JsonNode size = Report.of(file, "--top", 20).site("Loop.keep").at("/totals/unfreed");
        covered +=
            Math.abs(size.get("bytes").asLong() - 10_000 * kept) <= size.get("margin").asLong()
                ? 1
                : 0;
      }
    }

    assertThat(covered).isGreaterThanOrEqualTo(18);
  }
}
