package nativemem.nmt;

import static nativemem.nmt.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import nativemem.Cli;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Several reports, from files, one log or a recording. */
class SeriesTest {
  @TempDir Path folder;

  private static List<Long> series(JsonNode row) {
    List<Long> values = new ArrayList<>();
    row.get("series").forEach(value -> values.add(value.asLong()));
    return values;
  }

  @ParameterizedTest
  @ValueSource(strings = {"17/series", "21/series", "25/series", "mangled/concatenated.txt"})
  void directBuffersLead(String input) {
    JsonNode first = Cli.jsonOf(Samples.path(input)).at("/categories/rows/0");
    assertThat(first.get("name").asText()).isEqualTo("Other");
    assertThat(series(first)).containsExactly(0L, 16 * MIB, 32 * MIB, 48 * MIB);
    Cli markdown = Cli.run(Samples.path(input));
    assertThat(markdown.firstLines(5))
        .contains(
            "outstanding blocks",
            "Mmap:",
            "**Grew most:** `Other`, by +48 MiB",
            "direct `ByteBuffer`");
    assertThat(markdown.out()).contains("▁▃▆█").doesNotContain("testdata");
    assertThat(markdown.err()).isEmpty();
    assertThat(Cli.run(Samples.path(input), "--format", "html").out())
        .contains("data-values=\"0 16777216 33554432 50331648\"");
  }

  @Test
  void eventsFormASeriesWithStacksUnderThread() {
    JsonNode report = Cli.jsonOf(Samples.path("25/nmt.jfr.gz"), "--top", 100);
    assertThat(report.at("/timeline/reports").asInt()).isEqualTo(10);
    assertThat(report.at("/timeline/resident")).hasSize(10);
    assertThat(report.at("/leader/committed/change").asLong()).isEqualTo(48 * MIB);
    assertThat(report.at("/totals/malloc/value").isNull()).isTrue();
    JsonNode text = Cli.jsonOf(Samples.path("25/nmt-jfr-final-summary-B.txt"));
    assertThat(report.at("/reports/9/categories/Thread/stackReserved"))
        .isEqualTo(text.at("/reports/0/categories/Thread/stackReserved"));
    assertThat(report.at("/categories/rows").findValuesAsText("name"))
        .contains("Thread")
        .doesNotContain("Thread Stack");
  }

  @ParameterizedTest
  @CsvSource({
    "report_2.txt, report_10.txt",
    "before.txt, after.txt",
    "nmt-before-1.txt, nmt-after-1.txt"
  })
  void ordersFilesThatAShellListsBackwards(String first, String second) throws IOException {
    Path early = Files.writeString(folder.resolve(first), Samples.report("Other", MIB));
    Path late = Files.writeString(folder.resolve(second), Samples.report("Other", 3 * MIB));
    Files.writeString(folder.resolve("notes.md"), "Not a report");
    assertThat(Cli.jsonOf(late, early).at("/totals/committed/change").asLong()).isEqualTo(2 * MIB);
    assertThat(Cli.jsonOf(folder).at("/totals/committed/change").asLong()).isEqualTo(2 * MIB);
  }

  @Test
  void otherNamesKeepTheOrderGiven() throws IOException {
    Path start = Files.writeString(folder.resolve("start.txt"), Samples.report("Other", MIB));
    Path end = Files.writeString(folder.resolve("end.txt"), Samples.report("Other", 3 * MIB));
    assertThat(Cli.jsonOf(start, end).at("/timeline/names").toString())
        .isEqualTo("[\"start.txt\",\"end.txt\"]");
  }

  @Test
  void saysWhenReportsComeFromDifferentProcesses() {
    String report = Samples.report("Other", MIB);
    assertThat(Samples.warningCodes(Samples.json("11:\n" + report + "12:\n" + report)))
        .containsExactly("nmt-separate-runs");
  }

  @Test
  void recordingsOfTwoProcessesAreNotOneSeries() {
    // Neither names its process, so only their clocks tell them apart.
    JsonNode report = Cli.jsonOf(Samples.path("21/nmt.jfr.gz"), Samples.path("25/nmt.jfr.gz"));
    assertThat(Samples.warningCodes(report)).containsExactly("nmt-separate-runs");
    assertThat(report.get("reports")).hasSize(19);
    assertThat(report.at("/timeline/reports").asInt()).isIn(9, 10);
    assertThat(series(report.get("leader"))).isSorted();
    assertThat(report.at("/leader/committed/change").asLong()).isEqualTo(48 * MIB);
  }

  @Test
  void aRestartDoesNotHideTheGrowthBeforeIt() {
    String log =
        Stream.of(
                "11:\n" + Samples.report("Other", MIB),
                "11:\n" + Samples.report("Other", 9 * MIB),
                "12:\n" + Samples.report("Other", MIB),
                "12:\n" + Samples.report("Other", MIB))
            .collect(Collectors.joining());
    assertThat(Samples.json(log).at("/leader/committed/change").asLong()).isEqualTo(8 * MIB);
    assertThat(Samples.warningCodes(Samples.json(log))).containsExactly("nmt-separate-runs");
  }

  @ParameterizedTest
  @ValueSource(strings = {"markdown", "html"})
  void aCategoryThatRoseAndFellLeads(String format) {
    Object[] inputs = {Samples.path("25/series"), Samples.path("25/summary-after-shrink.txt")};
    assertThat(Cli.jsonOf(inputs).at("/categories/rows/0/name").asText()).isEqualTo("Other");
    assertThat(Cli.run(inputs[0], inputs[1], "--format", format).out())
        .containsPattern("Rose and fell again:.{1,20}Other.{1,10} by \\+48 MiB")
        .doesNotContain("Grew most");
  }

  @Test
  void aSmallRiseGetsNoHint() {
    assertThat(
            Samples.run(Samples.report("Thread", MIB) + Samples.report("Thread", MIB + 35_000), "-")
                .out())
        .contains("No category is known to have grown")
        .doesNotContain("Usually");
  }

  @Test
  void thePageSaysWhatDoesNotDecideAndWhatFiltersApplyTo() {
    String compiling = Samples.report("Compiler", 9 * MIB);
    assertThat(
            Samples.run(compiling, "diff", Samples.path("17/summary.txt"), "-", "--format", "html")
                .out())
        .contains("which does not decide");
    assertThat(
            Cli.run(Samples.path("side-by-side"), "--exclude", "deflate.*", "--format", "html")
                .out())
        .contains("Filters apply to the profile alone");
  }

  @Test
  void aCutLastReportDoesNotHideTheGrowthBeforeIt() throws IOException {
    JsonNode report =
        Samples.json(
            Samples.text("mangled/concatenated.txt")
                + Samples.text("mangled/cut-off.txt").replace("8644:", ""));
    assertThat(Samples.warningCodes(report)).containsExactly("nmt-cut-off");
    assertThat(series(report.get("leader"))).containsExactly(0L, 16 * MIB, 32 * MIB, 48 * MIB);
    assertThat(report.get("reports")).hasSize(5);
  }

  @Test
  void manyCutReportsGiveFewWarnings() throws IOException {
    for (int hour = 0; hour < 30; hour++) {
      Files.copy(Samples.path("mangled/cut-off.txt"), folder.resolve(hour + ".txt"));
    }
    assertThat(Samples.warningCodes(Cli.jsonOf(folder))).hasSize(6).containsOnly("nmt-cut-off");
  }

  @Test
  void aLongSeriesKeepsItsEndsAndFitsTheBudget() {
    String log =
        LongStream.rangeClosed(1, 3000)
            .mapToObj(step -> Samples.report("Other", step * 1024))
            .collect(Collectors.joining());
    assertThat(series(Samples.json(log).get("leader")))
        .hasSize(200)
        .startsWith(1024L)
        .endsWith(3000 * 1024L)
        .isSorted();
    Cli small =
        Cli.run(
            Samples.path("17/detail-1.txt.gz"),
            Samples.path("17/detail-2.txt.gz"),
            "--max-bytes",
            4000);
    assertThat(small.out().getBytes(StandardCharsets.UTF_8).length).isLessThanOrEqualTo(4000);
    assertThat(small.out()).contains("`Other`", "size budget");
  }

  @Test
  void csvHasARowForEachCategoryOfEachReport() throws IOException {
    Cli run =
        Cli.run(
            Samples.path("8/series/report_202501011400.out"),
            Samples.path("8/series/report_202501011700.out"),
            "--format",
            "csv");
    List<CSVRecord> rows =
        CSVFormat.DEFAULT
            .builder()
            .setHeader()
            .get()
            .parse(new StringReader(run.out()))
            .getRecords();
    assertThat(rows).hasSize(24);
    assertThat(rows.get(23).toMap())
        .containsEntry("report", "report_202501011700.out")
        .containsEntry("category", "Total")
        .containsEntry("committed", String.valueOf(198_025 * 1024));
  }

  @Test
  void aReportIsKnownByItsContentAndNotOverwritten() throws IOException {
    String text = Samples.report("Other", MIB);
    Path report = Files.writeString(folder.resolve("report_1.out"), text);
    assertThat(Cli.run("-o", report, Samples.path("17/series")).err()).contains("not overwritten");
    assertThat(Samples.run(text, "-", "-o", report).err()).contains("not overwritten");
    assertThat(report).hasContent(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.md", "r.html", "r.json", "r.csv"})
  void ourOwnEarlierReportIsOverwritten(String name) {
    for (int run = 0; run < 2; run++) {
      assertThat(
              Cli.run(Samples.path("25/detail.diff.txt.gz"), "-o", folder.resolve(name)).exitCode())
          .isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"markdown", "html", "json", "csv"})
  void noCommandForACiRunnerGetsThrough(String format) throws IOException {
    String text =
        Samples.report(
            "##[error]a", MIB, "##vso[task.x]b", MIB, "##teamcity[c]", MIB, "::error::d", MIB);
    Path cut =
        Files.writeString(folder.resolve("::stop ###[e]"), text.substring(0, text.length() - 20));
    for (Cli run :
        List.of(
            Cli.run(cut, cut, "--format", format), Cli.run("diff", cut, cut, "--format", format))) {
      assertThat(run.out()).contains("teamcity[c]");
      assertThat(run.out() + run.err()).doesNotContainPattern("(?m)##\\w*\\[|^\\s*::(error|stop)");
    }
    assertThat(Cli.jsonOf(cut).at("/reports/0/categories").has("##[error]a")).isTrue();
  }

  @Test
  void refusesWhatNeedsAProfileAndNeverOverwritesAReport() throws IOException {
    Path report = Files.writeString(folder.resolve("report.txt"), Samples.report("Other", MIB));
    assertThat(Cli.run(report, "--include", "x").exitCode()).isEqualTo(2);
    assertThat(Cli.run("diff", report, report, "--per-second").exitCode()).isEqualTo(2);
    assertThat(Cli.run(report, "--max-unfreed", "1g").exitCode()).isEqualTo(1);
    assertThat(Cli.run(folder, "-o", report).exitCode()).isEqualTo(1);
    assertThat(report).hasContent(Samples.report("Other", MIB));
  }
}
