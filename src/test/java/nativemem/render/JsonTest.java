package nativemem.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import nativemem.Cli;
import nativemem.Report;
import nativemem.Synthetic;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parts of the JSON that scripts may rely on. */
class JsonTest {
  @Test
  void hasASchemaVersionAndTotalsWithSamples() {
    JsonNode report = Cli.jsonOf(TestData.recording("zip-leak"));

    assertThat(report.get("schemaVersion").intValue()).isEqualTo(1);
    assertThat(report.at("/totals/allocated/samples").longValue()).isEqualTo(20_863);
    assertThat(report.at("/totals/unfreed/samples").longValue()).isEqualTo(2_324);
    assertThat(report.at("/totals/peak/bytes").longValue()).isEqualTo(39_193_802);
  }

  @Test
  void warningsHaveACodeAndAMessage() {
    JsonNode warning = Cli.jsonOf(TestData.recording("disk-full")).at("/warnings/0");

    assertThat(warning.get("code").textValue()).isEqualTo("cut-recording");
    assertThat(warning.get("message").textValue()).contains("full disk");
  }

  @Test
  void namesComeBackExactly(@TempDir Path scratch) throws IOException {
    String name = "größe \"\\\n🙂";

    Report report = Report.of(new Synthetic(10).keep(1, 100, "app!" + name).writeIn(scratch));

    assertThat(Report.names(report.sites().get(0))).containsExactly(name);
  }

  @Test
  void anEmptySelectionIsStillValidJsonWithZeroTotals() {
    Report report = Report.of(TestData.recording("steady"), "--include=Typo");

    assertThat(report.total("allocated")).isEqualTo(new Report.Held(0, 0));
    assertThat(report.json().toString()).doesNotContain("NaN");
  }
}
