package nativemem.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import nativemem.Cli;
import nativemem.Report;
import nativemem.Report.Held;
import nativemem.Synthetic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Filters and suppressions apply after frees are matched, and the report lists what they took. */
class FiltersTest {
  @TempDir Path scratch;

  /** Each size is a bit, so that a total tells which blocks it holds. */
  private Path recording() throws IOException {
    return new Synthetic(5000)
        .on("worker-1")
        .keep(1000, 1, Synthetic.HOOK + "libz.so.1!deflate < com.acme.Gzip#pack:1")
        .keep(2000, 2, Synthetic.UNSAFE + "com.acme.Cache#load:2")
        .on("main")
        .keep(3000, 4, Synthetic.UNSAFE + "com.acme.Cache#loadAll:3")
        .malloc(1500, 0x1000, 8, Synthetic.UNSAFE + "com.acme.Cache#borrow:4")
        .on("cleaner")
        .free(4000, 0x1000)
        .writeIn(scratch);
  }

  @ParameterizedTest
  @CsvSource({
    "--include=Cache, 14, 6",
    "--include=libz, 1, 1",
    "--include=load$ --include=pack, 3, 3",
    "--exclude=acme\\.Gzip, 14, 6",
    "--include=Cache --exclude=loadAll, 10, 2",
    "--exclude=asyncProfiler, 15, 7",
    "--thread=worker, 3, 3",
    "--thread=^main$, 12, 4",
    "--from=1.8s, 6, 6",
    "--to=1800ms, 9, 1",
    "--from=1.2 --to=2.5, 10, 2",
  })
  void filtersKeepWhatMatchesAndNeverReviveAFreedBlock(String options, long allocated, long unfreed)
      throws IOException {
    Report report =
        Report.of(
            Stream.concat(Stream.of(recording()), Arrays.stream(options.split(" ", -1))).toArray());

    assertThat(report.total("allocated").bytes()).isEqualTo(allocated);
    assertThat(report.total("unfreed").bytes()).isEqualTo(unfreed);
  }

  @Test
  void theReportSaysWhatWasLeftOut() throws IOException {
    assertThat(Cli.run(recording(), "--exclude=Cache").out())
        .contains("Filters apply", "| `--exclude` | 14 B | 3 | 6 B |");
  }

  @Test
  void aFilterThatMatchesNothingDoesNotReadAsAllFreed() throws IOException {
    assertThat(Cli.run(recording(), "--include=Typo").out())
        .contains("filters left nothing")
        .doesNotContain("freed everything");
  }

  @ParameterizedTest
  @CsvSource({
    "Cache.load, 6",
    "Cache.load$, 2",
    "^com.acme.*All, 4",
    "^Cache, 0",
    "libz.so, 1",
    "Cache.l..d, 0"
  })
  void suppressionsFollowLeakSanitizersSyntax(String pattern, long suppressed) throws IOException {
    Path rules =
        Files.writeString(
            scratch.resolve("lsan.supp"), "\ufeff# accepted\r\n\r\nleak:" + pattern + "\r\n");

    Report report = Report.of(recording(), "--suppress", rules);

    assertThat(report.total("unfreed").bytes()).isEqualTo(7 - suppressed);
    JsonNode listed = report.rows("/leftOut").get(0);
    assertThat(listed.get("rule").asText()).isEqualTo("leak:" + pattern);
    assertThat(Held.of(listed.get("unfreed")).bytes()).isEqualTo(suppressed);
  }

  @Test
  void aLineThatIsNoSuppressionIsRefused() throws IOException {
    Cli run =
        Cli.run(
            recording(),
            "--suppress",
            Files.writeString(scratch.resolve("lsan.supp"), "leak:a\nCache.load\n"));

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("Line 2", "`leak:`");
  }

  @ParameterizedTest
  @CsvSource({
    "libz.so.1, 1",
    "libz.so.1.2.13$, 1",
    "/usr/lib/x86_64-linux-gnu/libz.so.1, 1",
    "^/lib/libz.so, 1",
    "*/libz*, 1",
    "/usr/lib/*, 0",
    "/usr/lib/libzstd.so.1, 0"
  })
  void aLibraryMatchesByItsFileHoweverThatIsWritten(String pattern, long suppressed)
      throws IOException {
    Report report =
        Report.of(
            recording(), "--suppress", Files.writeString(scratch.resolve("s"), "leak:" + pattern));

    assertThat(report.total("unfreed").bytes()).isEqualTo(7 - suppressed);
    assertThat(report.warnings().contains("unused-suppressions")).isEqualTo(suppressed == 0);
  }

  @Test
  void thousandsOfRulesDoNotCrowdOutTheReport() throws IOException {
    List<String> rules =
        IntStream.range(0, 2000)
            .mapToObj(rule -> rule == 1500 ? "leak:deflate" : "leak:unknown_" + rule)
            .toList();

    Cli run = Cli.run(recording(), "--suppress", Files.write(scratch.resolve("s"), rules));

    assertThat(run.out())
        .contains("| `leak:deflate` |", "1980 more", "## Hottest functions")
        .hasSizeLessThan(10_000);
    assertThat(run.err()).hasLineCount(1).contains("leak:unknown_0 and 1998 more");
  }

  @Test
  void aPatternThatWouldTakeForEverIsSimplifiedOrRefused() throws IOException {
    Path file =
        new Synthetic(10)
            .keep(1, 1, "app!" + "a".repeat(3000))
            .keep(2, 2, "app!Foo")
            .writeIn(scratch);

    assertThat(Report.of(file, "--exclude", ".*.*.*Foo.*").total("unfreed").bytes()).isEqualTo(1);
    Cli run = Cli.run(file, "--exclude", "a.*a.*a.*a.*b");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("--exclude", "backtracks");
  }
}
