package nativemem.nmt;

import static nativemem.nmt.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import nativemem.Cli;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reports as people bring them: inside logs, pasted, cut off, or not reports at all. */
class MangledTextTest {
  private static final Path CLEAN = Samples.path("17/summary.txt");

  private static final Map<String, UnaryOperator<String>> MANGLINGS =
      Map.ofEntries(
          Map.entry("no header", text -> text.substring(text.indexOf("Total:"))),
          Map.entry("no last line break", String::strip),
          Map.entry("no indent or dash", text -> text.replaceAll("(?m)^-? +", "")),
          Map.entry("collapsed spaces", text -> text.replaceAll(" +", " ")),
          Map.entry("no-break spaces", text -> text.replace(' ', '\u00a0')),
          Map.entry("carriage returns", text -> text.replace('\n', '\r')),
          Map.entry("double spaced", text -> text.replace("\n", "\n\n")),
          Map.entry("byte order mark", text -> '\ufeff' + text),
          Map.entry("quoted", text -> text.replaceAll("(?m)^", "> ")),
          Map.entry(
              "logback",
              text -> text.replaceAll("(?m)^", "12:00:01.123 [pool-1 (io)] INFO c.e.Nmt - ")),
          Map.entry("prefix and no dash", text -> text.replaceAll("(?m)^-? *", "web 1 OUT ")),
          Map.entry(
              "colours", text -> text.replaceAll("(?m)^(.*)$", "\033[32mapp-1 |\033[0m $1\033[0m")),
          Map.entry(
              "docker",
              text -> text.replaceAll("(?m)^(.*)$", "{\"log\":\"$1\\\\n\",\"stream\":\"stdout\"}")),
          Map.entry(
              "one JSON string", text -> "{\"message\":\"" + text.replace("\n", "\\n") + "\"}\n"),
          Map.entry(
              "interleaved", text -> text.replace("\n", "\nINFO order 7 (2 items) Total: 3\n")),
          Map.entry(
              "log after",
              text ->
                  text
                      + "WARN pool - hunter2 (reserved=9, committed=7)\nDEBUG (malloc=5 #1)\n\"main\" nid=0x1 runnable [0x00007f0000000000]\n(end of log"));

  static Stream<Arguments> manglings() {
    return Stream.of(
            "8/summary.txt", "25/summary-B.txt", "17/detail-2.txt.gz", "25/detail.diff.txt.gz")
        .flatMap(
            file -> MANGLINGS.keySet().stream().sorted().map(name -> Arguments.of(file, name)));
  }

  @ParameterizedTest
  @MethodSource("manglings")
  void mangledTextGivesTheCleanResult(String file, String mangling) throws IOException {
    String clean = Samples.text(file);
    assertThat(Samples.json(MANGLINGS.get(mangling).apply(clean)).toPrettyString().lines().toList())
        .isEqualTo(Samples.json(clean).toPrettyString().lines().toList());
  }

  @ParameterizedTest
  @CsvSource({
    "crlf, 17/summary",
    "utf16le, 17/summary",
    "decimal-comma, 17/summary",
    "log-prefix, 21/exit-summary"
  })
  void savedPastesGiveTheCleanResult(String mangled, String clean) throws IOException {
    byte[] bytes = Files.readAllBytes(Samples.path("mangled/" + mangled + ".txt"));
    assertThat(Cli.runWithInput(bytes, "-"))
        .isEqualTo(Samples.run(Samples.text(clean + ".txt"), "-"));
  }

  @Test
  void readsAJdk11PasteWithoutDashes() {
    JsonNode report = Cli.jsonOf(Samples.path("mangled/no-indent-no-dash.txt"));
    assertThat(report.get("warnings")).isEmpty();
    assertThat(report.at("/reports/0/categories")).hasSize(16);
    assertThat(report.at("/leader/committed/value").asLong()).isEqualTo(48 * MIB);
  }

  @Test
  void aCutReportGivesWhatIsThereAndCannotPassACheck() {
    Path cut = Samples.path("mangled/cut-off.txt");
    JsonNode report = Cli.jsonOf(cut);
    assertThat(Samples.warningCodes(report)).containsExactly("nmt-cut-off");
    assertThat(report.at("/reports/0/categories/Code/committed").asLong()).isEqualTo(7589 * 1024);
    for (Cli run :
        List.of(Cli.run("diff", "--check", CLEAN, cut), Cli.run("diff", "--check", cut, CLEAN))) {
      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.firstLines(1)).endsWith("inconclusive");
      assertThat(run.out()).doesNotContain("below 1 KB", "| new |");
    }
  }

  @Property(tries = 60, seed = "6")
  void aCutAnywhereIsNoticedAndInventsNothing(@ForAll @IntRange(max = 4700) int length)
      throws IOException {
    String whole = Samples.text("25/summary-B.txt");
    Cli run = Samples.run(whole.substring(0, length), "-", "--format", "json");
    if (run.exitCode() != 0) {
      assertThat(length).isLessThanOrEqualTo(whole.indexOf("malloc:"));
      assertThat(run.err()).hasLineCount(1).doesNotContain("Internal error");
      return;
    }
    assertThat(Samples.warningCodes(run.json())).containsExactly("nmt-cut-off");
    JsonNode truth = Samples.json(whole).at("/reports/0");
    JsonNode read = run.json().at("/reports/0");
    assertThat(truth.get("total").properties()).containsAll(read.get("total").properties());
    read.get("categories")
        .properties()
        .forEach(
            each ->
                assertThat(truth.get("categories").get(each.getKey()).properties())
                    .containsAll(each.getValue().properties()));
  }

  @Property(tries = 20, seed = "6")
  void aCutAmongTheSitesIsNoticed(@ForAll @IntRange(min = 6000, max = 126_000) int length)
      throws IOException {
    assertThat(
            Samples.warningCodes(
                Samples.json(Samples.text("25/detail-2.txt.gz").substring(0, length))))
        .containsExactly("nmt-cut-off");
  }

  @Test
  void aReportThatLostItsStartHasNoTotals() throws IOException {
    String text = Samples.text(CLEAN);
    JsonNode report = Samples.json(text.substring(text.indexOf("-                      Code")));
    assertThat(Samples.warningCodes(report)).containsExactly("nmt-cut-off");
    assertThat(report.at("/totals/committed/value").isNull()).isTrue();
    assertThat(report.at("/categories/rows/0/name").asText()).isEqualTo("Other");
    assertThat(report.get("leader").isNull()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "18446744073709551000",
        "18014398509481983KB",
        "9223372036854775807",
        "99999999999999999999999999GB"
      })
  void aValueNear2To64IsFlaggedAndLeftOutOfSums(String value) {
    String text =
        Samples.report("Other", 5 * MIB, "Internal", 777, "Symbol", MIB)
            .replace("=777", "=" + value);
    JsonNode report = Samples.json(text);
    assertThat(Samples.warningCodes(report)).containsExactly("nmt-underflow");
    assertThat(Samples.category(report, "Internal").at("/committed/value").isNull()).isTrue();
    assertThat(report.at("/totals/malloc/value").asLong()).isEqualTo(6 * MIB);
    assertThat(Samples.run(text, "diff", "--check", CLEAN, "-").exitCode()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "err-not-enabled, -XX:NativeMemoryTracking=summary",
    "err-detail-not-enabled, -XX:NativeMemoryTracking=detail",
    "err-no-baseline, VM.native_memory baseline",
    "err-no-baseline-detail, VM.native_memory baseline",
    "err-bad-scale, scale=KB",
    "err-scale-B, scale=KB",
    "baseline, VM.native_memory summary.diff",
    "statistics, VM.native_memory summary",
    "missing, No such file"
  })
  void jcmdsRefusalsSayWhatIsMissing(String name, String remedy) {
    Path file = Samples.path("refusals/" + name + ".txt");
    for (Cli run :
        List.of(
            Cli.run(CLEAN, file),
            Cli.run("diff", CLEAN, file),
            Cli.run("nmt", "-f", file, "-m", "reserved"))) {
      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.out()).isEmpty();
      assertThat(run.err()).hasLineCount(1).contains(name, remedy);
    }
  }

  @Test
  void namesStayTextInEveryFormat(@TempDir Path folder) throws IOException {
    String text = Samples.report("=1+1", MIB, "<img src=x>|@me", MIB);
    Path file = Files.writeString(folder.resolve("@SUM(1).txt"), text);
    assertThat(Cli.run(file, "--format", "csv").out()).contains("\n'@SUM(1).txt,,'=1+1,");
    assertThat(Cli.run("diff", file, file, "--format", "csv").out()).contains("\n'=1+1,");
    assertThat(Cli.run("nmt", "-f", file, "-m", "reserved").out()).contains(";'=1+1;");
    assertThat(Cli.run(file).out()).contains("| `<img src=x>\\|@me` |");
    assertThat(Cli.run(file, file, "--format", "html").out())
        .contains("&lt;img src=x&gt;")
        .doesNotContain("<img");
  }

  @Test
  void aHugeLineIsSkipped() throws IOException {
    String clean = Samples.text(CLEAN);
    assertThat(Samples.json("(".repeat(3 << 20) + "\n" + clean)).isEqualTo(Samples.json(clean));
  }

  @Property(tries = 40, seed = "6")
  void corruptionGivesAReportOrARefusal(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] bytes =
        Samples.text(random.nextBoolean() ? "8/detail.diff.txt.gz" : "25/summary-B.txt")
            .getBytes(StandardCharsets.UTF_8);
    for (int flip = random.nextInt(60); flip >= 0; flip--) {
      bytes[random.nextInt(bytes.length)] = (byte) "\n 9(),=#+-KG[x".charAt(random.nextInt(14));
    }
    ParserFuzzer.fuzzerTestOneInput(bytes);
    Cli run = Cli.runWithInput(bytes, "-", "--format", random.nextBoolean() ? "markdown" : "html");
    assertThat(run.err()).doesNotContain("Internal error", "Mend the template");
  }
}
