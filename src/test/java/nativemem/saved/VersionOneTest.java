package nativemem.saved;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import nativemem.Cli;
import nativemem.Report;
import nativemem.TestData;
import org.apache.commons.lang3.Strings;
import org.junit.jupiter.api.Test;

/** Every release must open this file. Never make it again: mend the reader. */
class VersionOneTest {
  private static final Path KEPT = Path.of("testdata/saved/version-1.nativemem");

  @Test
  void givesThePlantedFigures() {
    Report report = Report.of(KEPT);
    assertThat(report.unfreedBy("ZipLeak.compressLeaky"))
        .isEqualTo(new Report.Held(26_820_800, 600));
    assertThat(report.json().at("/leftOut/0/rule").asText()).isEqualTo("leak:decompressLeaky");
    assertThat(
            report.total("unfreed").bytes() + report.json().at("/leftOut/0/unfreed/bytes").asLong())
        .isEqualTo(39_185_834);
    assertThat(report.json().get("diagnosis").asText()).isEqualTo("leak");
  }

  @Test
  void givesTheReadingsThatItWasSavedWith() {
    JsonNode kept = Cli.jsonOf(KEPT);
    JsonNode fresh =
        Cli.jsonOf(
            TestData.recording("zip-leak"), "testdata/nmt/17/series", "testdata/process/allocator");
    for (String figure :
        List.of("/process/resident", "/process/growth", "/nmt/reports", "/nmt/totals")) {
      assertThat(kept.requiredAt(figure)).as(figure).isEqualTo(fresh.requiredAt(figure));
    }
  }

  /** A renamed component would read as zero from old files, and no figure above might show it. */
  @Test
  void everyColumnIsStillRead() throws IOException {
    assertThat(SavedFileTest.places())
        .containsAll(
            SavedFile.columns(SavedBytes.body(KEPT)).keySet().stream()
                .map(name -> Strings.CS.removeEnd(name, "?"))
                .toList());
  }
}
