package nativemem.nmt;

import static nativemem.nmt.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import nativemem.Cli;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two NMT reports compared, and NMT's own diff output. */
class NmtDiffTest {
  @TempDir Path folder;

  private Path save(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "nmt", ".txt"), text);
  }

  private Cli check(String before, String after, Object... options) throws IOException {
    return Cli.run(
        ArrayUtils.addAll(new Object[] {"diff", "--check", save(before), save(after)}, options));
  }

  private static void assertDirectBuffersFirst(JsonNode report) {
    assertThat(report.get("verdict").asText()).isEqualTo("regression");
    assertThat(report.at("/mallocSites/rows/0/bytes/change").asLong()).isEqualTo(32 * MIB);
    assertThat(report.at("/mallocSites/rows/0/blocks/change").asLong()).isEqualTo(32);
  }

  @ParameterizedTest
  @ValueSource(strings = {"8", "17", "21", "25"})
  void theDirectBufferSiteComesFirst(String jdk) throws IOException {
    String before = Samples.text(jdk + "/detail-1.txt.gz");
    String after = Samples.text(jdk + "/detail-2.txt.gz");
    Cli run = check(before, after, "--format", "json");
    assertThat(run.exitCode()).isEqualTo(3);
    assertDirectBuffersFirst(run.json());
    assertDirectBuffersFirst(Samples.json(Samples.text(jdk + "/detail.diff.txt.gz")));
    assertThat(check(before, after, "--format", "html").out())
        .contains("Regression", "+32 MiB", "48 (+32)");

    Cli reversed = check(after, before);
    assertThat(reversed.exitCode()).isZero();
    assertThat(reversed.firstLines(3)).containsPattern("Improvement: -3\\d");
  }

  @ParameterizedTest
  @ValueSource(strings = {"8", "17", "25"})
  void sitesMatchWhenTheProcessIsLoadedElsewhere(String jdk) throws IOException {
    String report = Samples.text(jdk + "/detail-2.txt.gz");
    String moved =
        Pattern.compile("\\[0x(\\p{XDigit}{16})\\]")
            .matcher(report)
            .replaceAll(
                address ->
                    String.format(
                        "[0x%016x]", Long.parseLong(address.group(1), 16) - 0x1234567000L));
    JsonNode diff = check(report, moved, "--format", "json").json();
    assertThat(diff.get("verdict").asText()).isEqualTo("no-change");
    assertThat(diff.at("/mallocSites/rows")).isEmpty();
    assertThat(diff.at("/mmapSites/rows")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"8, Internal", "17, Other", "21, Other", "25, Other"})
  void readsNmtsOwnDiff(String jdk, String buffers) throws IOException {
    JsonNode grown = Samples.json(Samples.text(jdk + "/summary.diff.txt"));
    assertThat(grown.at("/leader/name").asText()).isEqualTo(buffers);
    assertThat(grown.at("/leader/committed/change").asLong())
        .isBetween(48 * MIB, 48 * MIB + 200_000);
    assertThat(grown.at("/totals/threads/change").asLong()).isEqualTo(30);
    assertThat(Samples.json(Samples.text(jdk + "/summary.diff-shrink.txt")).get("verdict").asText())
        .isEqualTo("improvement");
  }

  @Test
  void aChangeWithoutAUnitIsInTheReportsScale() throws IOException {
    // (arena=19KB -35 #34 -60)
    JsonNode reports = Samples.json(Samples.text("8/summary.diff-shrink.txt")).get("reports");
    assertThat(reports.at("/0/categories/Thread/arena").asLong()).isEqualTo(54 * 1024);
    assertThat(reports.at("/0/categories/Thread/arenas").asLong()).isEqualTo(94);
  }

  @Test
  void whatTheScaleHidIsNeverNew() throws IOException {
    Cli run =
        check(
            Samples.text("17/detail-MB.txt.gz"), Samples.text("17/detail-2.txt.gz"), "--top", 100);
    assertThat(run.out())
        .contains("| `Module` | below 1 MB |", "`scale=B`")
        .doesNotContainPattern("\\| new \\|");
    assertThat(
            check(Samples.text("25/summary-MB.txt"), Samples.text("25/summary-B.txt"))
                .firstLines(1))
        .endsWith("no change");
    assertThat(
            check(Samples.report("Thread", MIB), Samples.report("Thread", MIB, "Other", MIB)).out())
        .contains("| new |");
  }

  @Test
  void gigabytesCannotPassACheck() throws IOException {
    String report = Samples.text("25/summary-GB.txt");
    assertThat(check(report, report).exitCode()).isEqualTo(1);
  }

  @Test
  void aFixElsewhereDoesNotHideALeak() throws IOException {
    assertThat(
            check(
                    Samples.report("Thread", 9 * MIB, "Other", MIB),
                    Samples.report("Thread", MIB, "Other", 2 * MIB))
                .firstLines(3))
        .contains("Regression: +1 MiB", "`Other`");
  }

  @Test
  void thresholdsAndTheJvmsOwnMemory() throws IOException {
    String base = Samples.report("Compiler", MIB, "Other", 10 * MIB);
    String leak = Samples.report("Compiler", MIB, "Other", 11 * MIB);
    String compiling = Samples.report("Compiler", 9 * MIB, "Other", 10 * MIB);
    assertThat(check(base, leak).exitCode()).isEqualTo(3);
    assertThat(check(base, leak, "--min-bytes", "2m").exitCode()).isZero();
    assertThat(check(base, leak, "--min-percent", 11).exitCode()).isZero();
    assertThat(check(base, compiling).firstLines(3)).contains("No change", "`Compiler` +8 MiB");
    assertThat(check(base, compiling, "--include-jvm").exitCode()).isEqualTo(3);
  }

  @Test
  void symbolTablesLoadedForTheReportAreNotARegression() throws IOException {
    JsonNode diff =
        Cli.jsonOf("diff", Samples.path("25/detail-1.txt.gz"), Samples.path("25/detail-2.txt.gz"));
    JsonNode internal = Samples.category(diff, "Internal");
    assertThat(internal.at("/committed/change").asLong()).isGreaterThan(4 * MIB);
    assertThat(internal.get("standing").isNull()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"13, 14, no-change, 3.5", "15, 17, regression, 6"})
  void severalRunsGiveMediansAndMustNotOverlap(long low, long high, String verdict, double change)
      throws IOException {
    List<Path> runs = new ArrayList<>();
    for (long size : new long[] {10, 9, 14, low, high}) {
      runs.add(save(Samples.report("Other", size * MIB)));
    }
    JsonNode diff =
        Cli.jsonOf(
            "diff", "-b", runs.get(0), runs.get(1), runs.get(2), "-c", runs.get(3), runs.get(4));
    assertThat(diff.get("verdict").asText()).isEqualTo(verdict);
    assertThat(diff.at("/totals/committed/change").asDouble()).isEqualTo(change * MIB);
  }

  @Test
  void memoryThatMovedBetweenJdksIsNotAChange() {
    JsonNode diff =
        Cli.jsonOf(
            "diff", Samples.path("8/summary.txt"), Samples.path("17/summary.txt"), "--top", 100);
    assertThat(Samples.warningCodes(diff)).containsExactly("nmt-different-jdks");
    assertThat(diff.at("/categories/rows").findValuesAsText("name"))
        .doesNotContain("Other", "Metaspace");
    assertThat(Samples.category(diff, "Internal").get("standing").isNull()).isTrue();
  }

  @Test
  void refusesAReportAgainstAProfile() {
    Cli run =
        Cli.run(
            "diff", Samples.path("25/summary.txt"), Samples.path("side-by-side/nativemem.jfr.gz"));
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("cannot be compared with a malloc profile");
  }
}
