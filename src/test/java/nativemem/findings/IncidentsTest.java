package nativemem.findings;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import nativemem.Cli;
import nativemem.Report;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Real recordings of services in trouble get their diagnosis, with the culprit before any table.
 */
class IncidentsTest {
  @ParameterizedTest
  @CsvSource({
    "boot-gzip, never-closed, OrderService.importOrder:6, freed only by the garbage collector",
    "boot-zstd-killed, leak, OrderService.export:14, until `close()`",
    "threads, thread-leak, Growth.notifyCustomer:7, 607 threads",
    "batches, leak, W.batch:6, '4,000 blocks made, 3,960 freed and 40 left behind'",
    "zero-size-event, leak, Rows.load:12, none freed",
    "aliased-high, leak, Q.in:1, none freed",
  })
  void oneFaultIsOneFindingAtTheUsersLine(String name, String kind, String line, String evidence) {
    Report report = Report.of(recording(name), "--top", 20);
    Cli run = Cli.run("--check", recording(name));

    assertThat(report.diagnosis()).isEqualTo("leak");
    assertThat(report.findings())
        .map(finding -> finding.get("kind").asText())
        .containsExactly(kind);
    assertThat(run.firstLines(3)).contains("**Leak:**", line);
    assertThat(StringUtils.substringBefore(run.out(), "\n|")).contains(evidence, "Full stack");
    assertThat(run.exitCode()).isEqualTo(3);
  }

  @Test
  void theAllocationsOfOneObjectOnSeveralLinesAreAddedUp() {
    List<JsonNode> findings = Report.of(recording("zip-leak"), "--top", 20).findings();

    assertThat(findings)
        .map(Report.Held::of)
        .containsExactly(new Report.Held(26_820_800, 600), new Report.Held(12_012_000, 900));
    assertThat(Report.names(findings.get(1))).contains("ZipLeak.decompressLeaky");
  }

  @ParameterizedTest
  @CsvSource({
    "boot-killed, unfinished-recording, most of what happened may be missing",
    "jna-unhooked, unhooked-library, JNA",
    "aliased-zero, aliased-sampling, nativemem=106033",
    "memlimit, stacks-overflowed, memlimit",
    "steady-nofree, no-frees, nofree",
  })
  void aRecordingThatCouldNotShowALeakPassesNoCheck(String name, String code, String words) {
    Report report = Report.of(recording(name), "--top", 1);

    assertThat(report.diagnosis()).isEqualTo("unknown");
    assertThat(report.warnings()).contains(code);
    assertThat(Cli.run(recording(name)).firstLines(12)).contains("**Cannot tell:**", words);
    assertThat(Cli.run("--check", recording(name)).exitCode()).isEqualTo(1);
    assertThat(Cli.run("--max-unfreed", "100g", recording(name)).exitCode()).isEqualTo(1);
  }

  @Test
  void aJnaLibraryThatWasHookedIsNoBlindSpot() {
    assertThat(Report.of(recording("jna"), "--top", 1).warnings()).isEmpty();
  }

  @Test
  void anOptionThatWasUsedIsNotAdvised() {
    assertThat(Cli.run(recording("boot-zstd-killed")).err())
        .contains("unfinished")
        .doesNotContain("chunktime");
  }

  @Test
  void leakedThreadsCountTowardsTheLimit() {
    assertThat(Cli.run("--max-unfreed", "1m", recording("threads")).exitCode()).isEqualTo(3);
    assertThat(
            Cli.run("--max-unfreed", "1m", "--exclude", "notifyCustomer", recording("threads"))
                .exitCode())
        .isZero();
  }

  @ParameterizedTest
  @CsvSource({"--to, 600ms", "--from, 1s"})
  void aWindowDoesNotLevelALeakOff(String option, String time) {
    Report report = Report.of(recording("zip-leak"), option, time, "--top", 20);

    assertThat(report.site("ZipLeak.compressLeaky").get("trend").asText()).isEqualTo("growing");
    assertThat(report.findings().get(0).get("bytesPerSecond").asDouble())
        .isCloseTo(26_820_800 / 2.09, withinPercentage(20));
  }

  @Test
  void stacksPastTheProfilersLimitAreNotTheApplications() {
    assertThat(Report.of(recording("memlimit")).site("storage_overflow").get("owner").asText())
        .isEqualTo("unknown");
  }

  @Test
  void aRateLimitOnCpuSamplesIsNoConcern() {
    assertThat(Cli.run("--max-unfreed", "1g", recording("ratelimit-cpu")))
        .extracting(Cli::exitCode, Cli::err)
        .containsExactly(0, "");
  }

  @Test
  void noMarginIsGivenWhereSamplingKeptStepWithALoop() {
    assertThat(Report.of(recording("aliased-high")).json().at("/totals/unfreed/margin").isNull())
        .isTrue();
    assertThat(Cli.run(recording("aliased-high")).out())
        .contains("~601 MiB")
        .doesNotContain("±", "95%");
  }

  @ParameterizedTest
  @CsvSource({
    "weighted, Datadog",
    "renamed-event, Datadog",
    "empty-pool, has no native allocations"
  })
  void aSoundFileThatCannotBeUsedIsRefusedByName(String name, String cause) {
    Cli run = Cli.run(recording(name));

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains(cause).doesNotContain("damaged");
  }
}
