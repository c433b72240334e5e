package nativemem.nmt;

import static nativemem.nmt.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import nativemem.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** NMT beside a profile of the same interval, in which direct buffers and Deflaters were kept. */
class BesideTest {
  private static final Path BOTH = Samples.path("side-by-side");
  private static final Path PROFILE = BOTH.resolve("nativemem.jfr.gz");

  @Test
  void zlibIsInvisibleToNmt() {
    JsonNode report =
        Cli.jsonOf(PROFILE, BOTH.resolve("before-B.txt"), BOTH.resolve("after-B.txt"));
    JsonNode nmt = report.get("nmt");
    assertThat(nmt.at("/profileOnly/bytes").asLong()).isBetween(25_700_000L, 25_900_000L);
    assertThat(nmt.at("/unseenSites/rows/0/path/0/name").asText()).startsWith("deflateInit");
    // The two lines "malloc:" of the reports, and the buffer of jcmd's second call.
    long tracked = 58_424_503 - 7_856_756;
    assertThat(nmt.at("/totals/malloc/change").asLong()).isEqualTo(tracked);
    assertThat(nmt.at("/both/bytes").asLong() - MIB).isBetween(tracked - 50_000, tracked + 50_000);
    assertThat(report.get("totals")).isEqualTo(Cli.jsonOf(PROFILE).get("totals"));
  }

  @Test
  void theFirstScreenHasTheFindingAndTheSite() {
    assertThat(Cli.run(BOTH).firstLines(40))
        .contains(
            "**Invisible to NMT:** 24.6 MiB", "`Plant.step:10`", "24.6 MiB at `deflateInit2_`");
    assertThat(Cli.run(BOTH).out())
        .contains("| 49.2 MiB | +48.2 MiB |", "| invisible | +3.11 MiB |");
    assertThat(Cli.run(BOTH, "--format", "html").out())
        .contains("NMT beside the profile", "unseen-sites", "+48.2 MiB");
  }

  @Test
  void oneReportIsNotPassedOffAsGrowth() {
    assertThat(Cli.run(PROFILE, BOTH.resolve("after-B.txt")).out())
        .contains("| 55.7 MiB |", "from the start of the JVM")
        .doesNotContain("NMT, change");
  }

  @Test
  void saysWhatAWeakerRecordingCannotTell() {
    Path report = BOTH.resolve("after-B.txt");
    JsonNode noFrames = Cli.jsonOf("testdata/planted/steady-no-cstack.jfr.gz", report).get("nmt");
    assertThat(noFrames.at("/profileOnly/bytes").asLong()).isZero();
    assertThat(noFrames.at("/both/bytes").asLong()).isGreaterThanOrEqualTo(3_000_000);
    assertThat(noFrames.at("/undetermined/bytes").asLong()).isPositive();
    assertThat(Cli.run("testdata/planted/steady-nofree.jfr.gz", report).out())
        .contains("| Profile, allocated |");
  }

  @ParameterizedTest
  @ValueSource(strings = {"markdown", "html"})
  void withNmtOffOnlyTheResidentSizeIsShown(String format) {
    assertThat(Cli.run("testdata/planted/steady-jfrsync-25.jfr.gz", "--format", format).out())
        .contains("RSS", "88.3 MiB")
        .doesNotContain("NMT beside", "Invisible to NMT");
  }

  @Test
  void aProfileAloneHasNoSuchSection() {
    assertThat(Cli.jsonOf(PROFILE).get("nmt").isNull()).isTrue();
    assertThat(Cli.run(PROFILE, "--format", "html").out()).doesNotContain("NMT beside");
  }

  @Test
  void aJfrsyncRecordingHoldsBothAndTheResidentSize() {
    Path recording = Samples.path("jfrsync-25.jfr.gz");
    JsonNode nmt = Cli.jsonOf(recording).get("nmt");
    assertThat(nmt.at("/totals/resident/value").asDouble() / MIB).isBetween(117.6, 117.8);
    assertThat(nmt.at("/profileOnly/bytes").asLong())
        .isGreaterThanOrEqualTo(26_820_800 + 12_012_000);
    assertThat(Cli.run(recording).out())
        .contains("Resident (RSS): 118 MiB (+11.8 MiB)")
        .doesNotContain("FAKE-");
  }
}
