package nativemem.cli;

import static nativemem.cli.Archives.gzip;
import static nativemem.cli.Archives.zip;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import nativemem.Cli;
import nativemem.Report;
import nativemem.Report.Held;
import nativemem.TestData;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A recording may be plain or packed, in a folder or on standard input, and have any name. */
class InputsTest {
  private static final Held ALLOCATED = new Held(117_208, 170);
  private static final byte[] NOTES = "Nothing to report on.\n".getBytes(StandardCharsets.UTF_8);

  @TempDir Path folder;

  private final byte[] intact = TestData.bytes("intact");

  InputsTest() throws IOException {}

  private static void assertIsIntact(Report report) {
    assertThat(report.total("allocated")).isEqualTo(ALLOCATED);
    assertThat(report.warnings()).isEmpty();
  }

  private Path file(String name, byte[] content) throws IOException {
    return Files.write(folder.resolve(name), content);
  }

  @Test
  void contentDecidesInAFileAndOnStandardInput() throws IOException {
    byte[] artifact =
        zip(
            Map.of(
                "out/",
                new byte[0],
                "out/p.jfr.gz",
                gzip(intact),
                "notes.txt",
                NOTES,
                "__MACOSX/._p.jfr",
                NOTES));
    for (byte[] content : List.of(intact, gzip(intact), zip(Map.of("p.jfr", intact)), artifact)) {
      assertIsIntact(Report.of(file("download 1.txt", content)));
      assertIsIntact(new Report(Cli.runWithInput(content, "-", "--format=json").json()));
    }
  }

  @Test
  void joinedGzipFilesAreAllRead() throws IOException {
    byte[] joined =
        ArrayUtils.addAll(
            gzip(Arrays.copyOf(intact, 999)), gzip(Arrays.copyOfRange(intact, 999, intact.length)));

    assertIsIntact(Report.of(file("p.gz", joined)));
  }

  @Test
  void aFolderIsSearchedAndItsOtherFilesIgnored() throws IOException {
    Files.write(Files.createDirectory(folder.resolve("pod-1")).resolve("p.jfr"), intact);
    file("notes.txt", NOTES);
    file(".keep", new byte[0]);
    file("notes.zip", zip(Map.of("notes.txt", NOTES)));
    file("marker.zip", zip(Map.of("done", new byte[0])));

    assertIsIntact(Report.of(folder));
  }

  // They may have held recordings, so they cannot be ignored.
  @Test
  void brokenArchivesInAFolderOnlyWarn() throws IOException {
    byte[] log = gzip("A line of a log.\n".repeat(10_000).getBytes(StandardCharsets.UTF_8));
    file("p.jfr", intact);
    file("app.log.1.gz", Arrays.copyOf(log, log.length / 2));
    file("app.log.2.gz", Arrays.copyOf(log, 5));
    file("app.jar", Arrays.copyOf(zip(Map.of("notes.txt", NOTES)), 40));

    Report report = Report.of(folder);

    assertThat(report.warnings()).containsOnly("damaged-archive");

    assertThat(report.total("allocated")).isEqualTo(ALLOCATED);
  }

  @Test
  void aCutGzipFileGivesWhatIsThereWithAWarning() throws IOException {
    byte[] packed = gzip(intact);

    Report report = Report.of(file("p.jfr.gz", Arrays.copyOf(packed, packed.length - 1000)));

    assertThat(report.warnings()).contains("damaged-archive");
    assertThat(report.total("allocated")).isEqualTo(ALLOCATED);
  }

  @Test
  void aChangedByteInAZipFileIsNoticed() throws IOException {
    byte[] packed = zip(Map.of("p.jfr", intact));
    packed[new String(packed, StandardCharsets.ISO_8859_1).indexOf("leakA")] = 'L';

    assertThat(Report.of(file("p.zip", packed)).warnings()).containsExactly("damaged-archive");
  }

  @Test
  void anArchiveThatCannotBeOpenedIsAnError() throws IOException {
    for (byte[] packed : List.of(gzip(intact), zip(Map.of("p.jfr", intact)))) {
      Cli run = Cli.run(file("p.bin", Arrays.copyOf(packed, 12)));

      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.err()).contains("p.bin", "archive is cut short");
    }
  }

  @Test
  void namesInAZipFileAreOnlyLabels() throws IOException {
    Report report = Report.of(file("p.zip", zip(Map.of("../../home/ann/p.jfr", intact))));

    assertThat(report.json().at("/recording/inputs").toString()).isEqualTo("[\"p.jfr\"]");
  }
}
