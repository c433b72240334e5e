package nativemem;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import nativemem.Report.Held;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real recordings against what their workloads are known to have done. */
class PlantedTruthTest {
  @Test
  void wholeFileTotalsAreExact() {
    Report report = Report.of(recording("zip-leak"));

    assertThat(report.total("allocated")).isEqualTo(new Held(655_926_240, 20_863));
    assertThat(report.total("unfreed")).isEqualTo(new Held(39_185_834, 2_324));
    assertThat(report.total("peak").bytes()).isEqualTo(39_193_802);
    assertThat(Cli.run(recording("zip-leak")).firstLines(40))
        .contains(
            "655,926,240 bytes",
            "20,863 calls",
            "39,185,834 bytes",
            "2,324 blocks",
            "39,193,802 bytes");
  }

  @ParameterizedTest
  @CsvSource({
    "zip-leak, ZipLeak.compressLeaky, 26820800, 600",
    "zip-leak, ZipLeak.decompressLeaky, 12012000, 900",
    "zip-leak, ZipLeak.compressOk, 0, 0",
    "zip-leak, ZipLeak.decompressOk, 0, 0",
    "steady, Steady.keep, 3000000, 300",
    "steady-jfrsync, Steady.keep, 3000000, 300",
    "steady-jfrsync-25, Steady.keep, 3000000, 300",
    "buffers, Buffers.keep, 6553600, 100",
    "arenas-25, Arenas.leaveOpen, 8000000, 100",
    "lwjgl, TileServer.renderThumbnail, 6000000, 100",
    "late-free, Race.raceLeak, 800000000, 4000",
    "straddle-chunks, Straddle.realLeak, 6000000, 120",
    "straddle-chunks, Straddle.heldThreeSeconds, 0, 0",
    "tsc-clock, leak, 620620, 620",
    "profiler-4.0, W.leakA, 100100, 100",
    "profiler-4.2, W.leakA, 100100, 100",
    "profiler-4.6, W.leakA, 100100, 100",
    "c-program, grow_realloc, 4000000, 1",
    "c-program, leak_malloc, 2000000, 200",
    "c-program, leak_calloc, 1000000, 200",
    "c-program, leak_new, 600000, 200",
    "c-program, leak_memalign, 409600, 200",
    "c-program, leak_aligned, 204800, 200",
    "c-program, leak_strdup, 200000, 200",
    "c-program, recurse, 140000, 200",
    "c-program-stripped, [cleak-stripped], 8554400, 1401",
  })
  void sitesHoldThePlantedBytes(String name, String function, long bytes, long blocks) {
    assertThat(Report.of(recording(name), "--top", 20).unfreedBy(function))
        .isEqualTo(new Held(bytes, blocks));
  }

  @ParameterizedTest
  @CsvSource({
    "zip-leak, ZipLeak.compressLeaky, compressOk",
    "steady, Steady.keep, borrow",
    "steady-no-cstack, Steady.keep, borrow",
    "arenas-25, Arenas.leaveOpen, Arenas.close",
    "c-program, grow_realloc, churn",
    "late-free, Race.raceLeak, raceChurn",
    "straddle-chunks, Straddle.realLeak, heldThreeSeconds",
    "brotli, Gateway.streamEvents, sendPage",
    "lwjgl, TileServer.renderThumbnail, renderTile",
    "jna, Scanner.copyLabel, readPage",
  })
  void theFirstScreenNamesTheLeakAsGrowingAheadOfCodeThatFrees(
      String name, String leak, String innocent) {
    String screen = Cli.run(recording(name)).firstLines(60);

    assertThat(StringUtils.substringBefore(screen, innocent)).contains(leak);
    assertThat(
            screen
                .lines()
                .filter(line -> line.startsWith("|") && line.contains(leak))
                .findFirst()
                .orElseThrow())
        .contains("growing, +");
  }

  @Test
  void thePeakIsChargedToWhatWasLiveThen() {
    Report report = Report.of(recording("shapes"));
    JsonNode largest = report.json().at("/answer/atPeak");

    assertThat(Report.names(largest)).startsWith("Shapes.spike");
    assertThat(Held.of(largest.at("/totals/peak"))).isEqualTo(new Held(100_000_000, 1));
    // The spike comes in round 101, and the last allocation after round 200.
    assertThat(Held.of(report.site("Shapes.grow").at("/totals/peak")))
        .isEqualTo(new Held(101 * 20_000, 101));
    assertThat(Held.of(report.site("Shapes.descend").at("/totals/peak")).bytes()).isZero();
  }

  @Test
  void churnIsChargedToItsSite() {
    JsonNode first = Report.of(recording("shapes")).rows("/sites/shortLived/rows").get(0);

    assertThat(Report.names(first)).startsWith("Shapes.churn");
    assertThat(Held.of(first.get("shortLived"))).isEqualTo(new Held(200_000_000, 200));
  }
}
