package nativemem;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import nativemem.Report.Held;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is there is salvaged, and what is lost is said. */
class DamagedFilesTest {
  @ParameterizedTest
  @CsvSource({
    "trailing-zeros, belong to no JFR chunk",
    "kill-third-chunk, was killed",
    "kill-one-chunk, chunktime=",
    "concat-killed-then-good, chunktime=",
    "disk-full, free space",
    "cut-in-pool, cut short",
    "cut-in-third-chunk, cut short",
    "flip-event, events are damaged",
    "flip-pool, names is damaged",
    "zero-chunk-size, wrong size",
  })
  void damageIsToldAtTheTopAndNoCheckPasses(String name, String words) {
    Cli run = Cli.run(recording(name));

    assertThat(run.exitCode()).isZero();
    assertThat(run.firstLines(10)).contains("[!WARNING]", words);
    assertThat(run.out())
        .as("the warning ends before what follows")
        .doesNotContainPattern("(?m)^>.*\\n[^>\\n]");
    assertThat(run.err()).contains(name, words);
    assertThat(Cli.run(recording(name), "--max-unfreed", "1t").exitCode()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"intact", "trailing-zeros", "cut-in-pool", "flip-pool", "zero-chunk-size"})
  void totalsSurviveDamageThatSparesTheEvents(String name) {
    Report report = Report.of(recording(name));

    assertThat(report.total("allocated")).isEqualTo(new Held(117_208, 170));
    assertThat(report.total("unfreed").bytes()).isEqualTo(106_746);
  }

  @Test
  void earlierChunksNameTheStacksOfAKilledOne() {
    Report report = Report.of(recording("kill-third-chunk"));
    Held named = report.unfreedBy("W.leakA");
    JsonNode unnamed = report.sites().get(1);

    assertThat(named.blocks()).isGreaterThanOrEqualTo(10_000);
    assertThat(named.bytes()).isEqualTo(named.blocks() * 1_001);
    assertThat(unnamed.get("owner").asText()).isEqualTo("unknown");
    Held lost = Held.of(unnamed.at("/totals/unfreed"));
    assertThat(lost.bytes()).isEqualTo(lost.blocks() * 2_003);
  }

  @ParameterizedTest
  @ValueSource(strings = {"kill-one-chunk", "disk-full", "cut-in-pool"})
  void withoutNamesThereAreStillSizesAndATimeline(String name) {
    assertThat(Cli.run(recording(name)).out())
        .contains("cannot be named", "## Live bytes over time", "## Allocation sizes");
  }

  @Test
  void wholeChunksBeforeACutAreKept() {
    assertThat(Report.of(recording("cut-in-third-chunk")).total("allocated"))
        .isEqualTo(new Held(587_007, 383));
  }

  @Test
  void aRecordingAfterAKilledOneIsFound() {
    Held killed = Report.of(recording("kill-one-chunk")).total("allocated");

    assertThat(Report.of(recording("concat-killed-then-good")).total("allocated"))
        .isEqualTo(new Held(killed.bytes() + 216_372, killed.blocks() + 162));
  }

  @Test
  void anEmptyLastFileOfALoopLeavesTheOthersUsable(@TempDir Path folder) throws IOException {
    TestData.unpacked("steady", folder);
    Files.createFile(folder.resolve("next.jfr"));

    Report report = Report.of(folder);

    assertThat(report.warnings()).containsExactly("empty-file");
    assertThat(report.unfreedBy("Steady.keep").bytes()).isEqualTo(3_000_000);
  }
}
