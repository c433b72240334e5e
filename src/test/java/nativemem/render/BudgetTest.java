package nativemem.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import nativemem.Cli;
import nativemem.Report;
import nativemem.TestData;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** To fit the budget a report is rebuilt with fewer rows, never cut. */
class BudgetTest {
  private static final Path RECORDING = TestData.recording("zip-leak");

  @ParameterizedTest
  @ValueSource(ints = {20_000, 8_000, 3_000})
  void aTrimmedReportKeepsTheAnswerAndSaysThatItIsTrimmed(int budget) {
    Cli run = Cli.run(RECORDING, "--max-bytes", budget);

    assertThat(run.out().getBytes(StandardCharsets.UTF_8).length).isLessThanOrEqualTo(budget);
    assertThat(run.firstLines(5)).contains("compressLeaky");
    assertThat(run.firstLines(40)).contains("39,185,834");
    assertThat(run.out()).contains("To fit the size budget").endsWith("gives everything.\n");
    assertThat(StringUtils.countMatches(run.out(), "<details>"))
        .isEqualTo(StringUtils.countMatches(run.out(), "</details>"));
  }

  @Test
  void zeroMeansNoBudget() {
    assertThat(Cli.run(RECORDING, "--max-bytes=0", "--top=200").out())
        .hasSizeGreaterThan(60_000)
        .doesNotContain("size budget");
  }

  @Test
  void anImpossibleBudgetIsAnError() {
    Cli run = Cli.run(RECORDING, "--max-bytes=100");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("Raise `--max-bytes`");
  }

  @Test
  void topLimitsTheRowsAndTheRestIsCounted() {
    JsonNode sites =
        Report.of(TestData.recording("c-program"), "--top", 3).json().at("/sites/application");

    assertThat(sites.get("rows")).hasSize(3);
    assertThat(sites.get("omitted").asInt()).isEqualTo(5);
    assertThat(sites.at("/rest/totals/unfreed/bytes").asLong())
        .isEqualTo(600_000 + 409_600 + 204_800 + 200_000 + 140_000);
  }
}
