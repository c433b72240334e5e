package nativemem;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import nativemem.Report.Held;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files of one process form one timeline. Those of different processes never meet. */
class ManyFilesTest {
  @TempDir Path scratch;

  private static Object[] loopFiles(String order) {
    return order.chars().mapToObj(digit -> recording("straddle-loop/" + (char) digit)).toArray();
  }

  private static void assertIsTheWholeLoop(Report report) {
    assertThat(report.unfreedBy("Straddle.realLeak")).isEqualTo(new Held(6_000_000, 120));
    assertThat(report.unfreedBy("Straddle.heldThreeSeconds").bytes()).isZero();
    assertThat(Report.names(report.json().at("/answer/atPeak"))).contains("Straddle.burst");
    assertThat(Held.of(report.json().at("/answer/atPeak/totals/peak")))
        .isEqualTo(new Held(67_108_864, 1));
    assertThat(report.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0123", "3210", "2031", "012312"})
  void loopFilesMayComeInAnyOrderAndTwice(String order) {
    assertIsTheWholeLoop(Report.of(loopFiles(order)));
    assertThat(Cli.run(loopFiles(order))).isEqualTo(Cli.run(loopFiles("0123")));
  }

  @Test
  void loopFilesMayComeAsAFolder() {
    assertIsTheWholeLoop(Report.of(recording("straddle-loop/0").getParent()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0 1 2 3", "3 1 0 2"})
  void loopFilesMayBeJoined(String order) throws IOException {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (String digit : order.split(" ", -1)) {
      joined.writeBytes(TestData.bytes("straddle-loop/" + digit));
    }

    assertIsTheWholeLoop(
        Report.of(Files.write(scratch.resolve("joined.jfr"), joined.toByteArray())));
  }

  @Test
  void aMissingLoopFileIsNoticed() {
    assertThat(Report.of(loopFiles("013")).warnings()).contains("recording-gap");
  }

  @Test
  void joinedProcessesKeepTheirOwnNames() {
    Report report = Report.of(recording("two-processes"));

    assertThat(report.unfreedBy("W.leakA")).isEqualTo(new Held(100_100, 100));
    assertThat(report.unfreedBy("W.leakB")).isEqualTo(new Held(200_300, 100));
  }

  @Test
  void aFreeNeverEndsABlockOfAnotherProcess() throws IOException {
    Path first = new Synthetic(100).malloc(1, 0x1000, 700, "app!first").writeIn(scratch);
    Path second =
        new Synthetic(100)
            .startingAt(100)
            .free(1, 0x1000)
            .malloc(2, 0x1000, 50, "app!second")
            .writeIn(scratch);

    Report report = Report.of(first, second);

    assertThat(report.total("unfreed")).isEqualTo(new Held(750, 2));
    assertThat(report.total("peak")).isEqualTo(new Held(700, 1));
    assertThat(report.warnings()).containsExactly("separate-runs");
  }

  @Test
  void anEarlyCopyOfAGrowingFileAddsNothingToTheFinishedOne() throws IOException {
    Path early =
        Files.write(scratch.resolve("early.jfr"), Arrays.copyOf(TestData.bytes("steady"), 40_000));

    Report report = Report.of(early, recording("steady"));

    assertThat(report.unfreedBy("Steady.keep")).isEqualTo(new Held(3_000_000, 300));
    assertThat(report.warnings()).isEmpty();
  }
}
