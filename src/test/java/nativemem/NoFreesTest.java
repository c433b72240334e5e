package nativemem;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Without Free events, unfreed and peak are unknown: neither zero nor everything. */
class NoFreesTest {
  private static final Path RECORDING = TestData.recording("steady-nofree");

  @Test
  void jsonHasNullForWhatIsUnknown() {
    Report report = Report.of(RECORDING);

    assertThat(report.json().findValues("unfreed")).isNotEmpty().allMatch(JsonNode::isNull);
    assertThat(report.json().findValues("peak")).isNotEmpty().allMatch(JsonNode::isNull);
    assertThat(report.warnings()).containsExactly("no-frees");
  }

  @Test
  void sitesRankByAllocatedBytes() {
    JsonNode first = Report.of(RECORDING).sites().get(0);

    assertThat(Report.names(first)).startsWith("Steady.borrow");
    assertThat(Report.Held.of(first.at("/totals/allocated")))
        .isEqualTo(new Report.Held(15_000_000, 300));
  }

  @Test
  void markdownClaimsNoLeak() {
    assertThat(Cli.run(RECORDING).out())
        .contains("Unfreed and peak: **unknown**", "cannot show a leak")
        .doesNotContain("growing", "Unfreed memory by site");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--measure=unfreed", "--measure=peak", "--max-unfreed=1g"})
  void askingForAnUnknownMeasureFails(String option) {
    Cli run = Cli.run(RECORDING, option);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("nofree");
  }
}
