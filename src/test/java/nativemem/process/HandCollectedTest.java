package nativemem.process;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import nativemem.Cli;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Evidence about the whole process, as a person collects and pastes it. */
class HandCollectedTest {
  private static final Path DATA = Path.of("testdata", "process");
  private static final long MIB = 1 << 20;

  @TempDir Path scratch;

  private static Path file(String name) {
    return DATA.resolve(name + ".txt.gz");
  }

  private static String text(String name) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file(name)))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private Path saved(String text) throws IOException {
    return Files.writeString(Files.createTempFile(scratch, "paste", ".txt"), text);
  }

  @ParameterizedTest
  @CsvSource({
    "mapped-files, mapped-files, mapped-files, 160",
    "allocator, allocator, allocator, 160",
    "threads-nmt, thread-leak, thread-stacks, 80",
    "java-heap, java-heap, java-heap, 160"
  })
  void namesThePartThatGrew(String folder, String finding, String part, long planted)
      throws IOException {
    JsonNode report = Cli.jsonOf(DATA.resolve(folder));
    assertThat(report.at("/findings/0/kind").asText()).isEqualTo(finding);
    assertThat(Accounts.part(report, part).get("growth").asLong())
        .isBetween(planted * MIB * 9 / 10, planted * MIB * 12 / 10);
    Accounts.assertAddsUp(report);
    long kilobytes =
        text(folder + "/smaps-after")
            .lines()
            .filter(line -> line.startsWith("Rss:"))
            .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
            .sum();
    assertThat(report.at("/process/resident").asLong()).isEqualTo(kilobytes * 1024);
    for (String format : List.of("markdown", "html", "json")) {
      Cli run = Cli.run(DATA.resolve(folder), "--format", format);
      assertThat(run.exitCode()).as(run.err()).isZero();
      assertThat(run.out()).doesNotContain("FAKE-", "/tmp/demo", "/usr/lib");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"smaps", "pmap"})
  void aMapAloneNamesMappedFiles(String kind) {
    Cli run =
        Cli.run(file("mapped-files/" + kind + "-before"), file("mapped-files/" + kind + "-after"));
    assertThat(run.firstLines(8)).contains("not a proven leak", "`segment-*.dat`");
  }

  @Test
  void aMapAloneDoesNotClaimThatMemoryWasFreedOrLeaked() {
    JsonNode report = Cli.jsonOf(file("allocator/smaps-before"), file("allocator/smaps-after"));
    assertThat(report.at("/findings/0/kind").asText()).isEqualTo("unexplained");
    assertThat(report.at("/process/parts").findValuesAsText("kind")).doesNotContain("allocator");
  }

  @Test
  void oneMapAndALaterCrashShowGrowth() throws IOException {
    Path before = saved(text("allocator/info-before") + text("allocator/smaps-before"));
    JsonNode report = Cli.jsonOf(before, DATA.resolve("hs_err.log.gz"));
    assertThat(report.at("/process/growth").asLong()).isGreaterThan(145 * MIB);
    assertThat(report.at("/process/measured").asBoolean()).isFalse();
  }

  @Test
  void aReadingThatIsGivenTwiceIsOneMoment() throws IOException {
    String reading = text("allocator/info-after") + text("allocator/smaps-after");
    JsonNode report = Cli.jsonOf(saved(reading), saved(reading));
    assertThat(report.get("diagnosis").asText()).isEqualTo("unknown");
    assertThat(report.at("/process/readings").asInt()).isEqualTo(1);
  }

  @Test
  void theNmtTableDoesNotPassOverAMap() {
    Cli run = Cli.run("nmt", "--mode", "committed", "--files", file("allocator/smaps-before"));
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("no NMT report");
  }

  @Test
  void diffSaysHowToCompareReadings() {
    Cli run = Cli.run("diff", file("allocator/smaps-before"), file("allocator/smaps-after"));
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("leave out `diff`");
  }

  @Test
  void oneMomentCannotShowGrowth() {
    JsonNode report = Cli.jsonOf(DATA.resolve("hs_err.log.gz"));
    assertThat(report.get("diagnosis").asText()).isEqualTo("unknown");
    assertThat(report.at("/process/growth").isNull()).isTrue();
    assertThat(report.at("/process/resident").asLong()).isGreaterThan(160 * MIB);
    assertThat(Cli.run(DATA.resolve("hs_err.log.gz")).out()).doesNotContain("FAKE-", "/tmp/demo");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mapped-rss", "allocator-rss"})
  void theJdksOwnEventsShowGrowthThatMallocDoesNotExplain(String name) {
    JsonNode report = Cli.jsonOf(DATA.resolve(name + ".jfr.gz"));
    assertThat(report.get("diagnosis").asText()).isEqualTo("growth");
    assertThat(report.at("/findings/0/kind").asText()).isEqualTo("unexplained");
    assertThat(report.at("/findings/0/bytes").asLong()).isGreaterThan(145 * MIB);
    Accounts.assertAddsUp(report);
  }

  @Test
  void aRecordingWithoutReadingsHasNoAccount() {
    assertThat(Cli.jsonOf(TestData.recording("steady")).get("process").isNull()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"smaps", "pmap", "info"})
  void aPasteGivesTheSameAsTheFile(String kind) throws IOException {
    String text = text("allocator/" + kind + "-after");
    JsonNode clean = Cli.jsonOf(saved(text)).get("process");
    Map<String, UnaryOperator<String>> pastes =
        Map.of(
            "CRLF", all -> all.replace("\n", "\r\n"),
            "log prefix", all -> all.replaceAll("(?m)^", "2027-01-04 12:00:00.123 INFO [main] "),
            "quoted", all -> all.replaceAll("(?m)^", "> "),
            "one space", all -> all.replaceAll(" +", " ").replaceAll("(?m)^ ", ""),
            "no-break spaces", all -> all.replace(' ', '\u00a0'),
            "blank lines", all -> all.replace("\n", "\n\n"),
            "fenced", all -> "$ cat it\n```\n" + all + "```",
            "JSON log", all -> "{\"message\":\"" + all.replace("\n", "\\n") + "\"}");
    for (var paste : pastes.entrySet()) {
      assertThat(Cli.jsonOf(saved(paste.getValue().apply(text))).get("process"))
          .as(paste.getKey())
          .isEqualTo(clean);
    }
    Path wide =
        Files.writeString(scratch.resolve("wide.txt"), "\ufeff" + text, StandardCharsets.UTF_16LE);
    assertThat(Cli.jsonOf(wide).get("process")).isEqualTo(clean);
  }

  @ParameterizedTest
  @ValueSource(ints = {80, 100, 120})
  void aWrappedPathStillGivesTheBaseName(int columns) throws IOException {
    String text = text("mapped-files/smaps-after");
    String wrapped = text.replaceAll("(.{" + columns + "})(?=.)", "$1\n");
    assertThat(Cli.jsonOf(saved(wrapped)).get("process"))
        .isEqualTo(Cli.jsonOf(saved(text)).get("process"));
  }

  @Test
  void pmapMayBeSorted() throws IOException {
    String text = text("allocator/pmap-after");
    String sorted =
        text.lines()
            .sorted(Comparator.comparing(line -> line.substring(Math.min(25, line.length()))))
            .collect(Collectors.joining("\n"));
    assertThat(Cli.jsonOf(saved(sorted)).get("process"))
        .isEqualTo(Cli.jsonOf(saved(text)).get("process"));
  }

  @Test
  void aLogOfSeveralReadingsGivesTheirTimesAndTheLimit() throws IOException {
    Path log =
        saved(
            "Mon Jan  4 10:00:00 UTC 2027\n/sys/fs/cgroup/memory.max:536870912\n"
                + text("mapped-files/smaps-before")
                + "2027-01-04T11:02:40+01:00\n"
                + text("mapped-files/smaps-after"));
    JsonNode report = Cli.jsonOf(log);
    assertThat(report.at("/process/limit").asLong()).isEqualTo(512 * MIB);
    assertThat(report.at("/findings/0/bytesPerSecond").asLong()).isBetween(MIB, MIB * 11 / 10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"smaps", "pmap"})
  void aMapThatIsCutAtEitherEndShowsNoGrowth(String kind) throws IOException {
    String text = text("mapped-files/" + kind + "-after");
    for (String cut :
        List.of(text.substring(0, text.length() / 2), text.substring(text.length() / 2))) {
      JsonNode report = Cli.jsonOf(saved(cut), file("mapped-files/" + kind + "-after"));
      assertThat(report.get("warnings").findValuesAsText("code")).contains("map-cut-off");
      assertThat(report.get("diagnosis").asText()).isEqualTo("unknown");
    }
  }

  @Test
  void mapsOfTwoProcessesAreNotSubtracted() {
    JsonNode report = Cli.jsonOf(file("allocator/smaps-before"), file("mapped-files/smaps-after"));
    assertThat(report.at("/process/processes").asInt()).isEqualTo(2);
    assertThat(report.get("findings")).isEmpty();
  }

  @Test
  void aMapWithoutResidentSizesIsRefusedByName() throws IOException {
    String maps = text("allocator/smaps-after").replaceAll("(?m)^\\w+:.*\n", "");
    Cli run = Cli.run(saved(maps));
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("pmap -x");
  }

  @Test
  void tooManyReadingsAreRefused() throws IOException {
    Cli run =
        Cli.run(saved("# JRE version: 17\nResident Set Size: 9K (peak: 9K)\n".repeat(10_001)));
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("10,000 readings");
  }

  @Test
  void damagedTextGivesAReportThatAddsUpOrOneLine() throws IOException {
    Random random = new Random(1);
    List<String> lines =
        (text("allocator/info-after") + text("allocator/smaps-after"))
            .lines()
            .filter(line -> !line.endsWith(" 0 kB") || line.startsWith("Rss"))
            .toList();
    for (int round = 0; round < 40; round++) {
      List<String> damaged = new ArrayList<>(lines);
      for (int edit = 0; edit < 1 + round * 5; edit++) {
        int at = random.nextInt(damaged.size());
        switch (random.nextInt(3)) {
          case 0 -> damaged.remove(at);
          case 1 -> damaged.add(at, damaged.get(random.nextInt(damaged.size())));
          default ->
              damaged.set(at, damaged.get(at).replaceFirst("\\d", "9".repeat(random.nextInt(20))));
        }
      }
      Cli run = Cli.run(saved(String.join("\n", damaged)), "--format", "json");
      assertThat(run.err()).doesNotContain("Internal error");
      if (run.exitCode() == 0) {
        Accounts.assertAddsUp(run.json());
      } else {
        assertThat(run.err()).hasLineCount(1);
      }
    }
  }
}
