package nativemem.nmt;

import static nativemem.nmt.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import nativemem.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which report of a series came first. Each test lists its files as they were taken. */
class OrderTest {
  @TempDir Path folder;

  /** Reports that grow, and hold no clue of their own. All have one file time. */
  private List<Path> growing(String names) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String name : names.split(" ", -1)) {
      Path file =
          Files.writeString(
              folder.resolve(name), Samples.report("Other", (files.size() + 1) * MIB));
      files.add(Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000)));
    }
    return files;
  }

  private static void assertOrder(JsonNode report, List<Path> files) {
    assertThat(report.get("reports").findValuesAsText("name"))
        .isEqualTo(files.stream().map(file -> file.getFileName().toString()).toList());
    assertThat(report.at("/totals/committed/change").asLong()).isPositive();
  }

  private void assertFolderAndGlobFind(List<Path> files) {
    for (JsonNode report :
        List.of(Cli.jsonOf(folder), Cli.jsonOf(files.stream().sorted().toArray()))) {
      assertOrder(report, files);
      assertThat(Samples.warningCodes(report)).doesNotContain("order-unknown");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nmt-31-12-2025.txt nmt-01-01-2026.txt",
        "nmt-2330.txt nmt-0030.txt nmt-0130.txt",
        "nmt.log.2 nmt.log.1",
        "r3.txt r1.txt r2.txt",
        "end.txt after.txt before.txt"
      })
  void aTypedOrderStands(String names) throws IOException {
    List<Path> files = growing(names);
    JsonNode report = Cli.jsonOf(files.toArray());
    assertOrder(report, files);
    assertThat(report.get("warnings")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nmt-31-12-2025.txt nmt-01-01-2026.txt",
        "12.30.2025 12.31.2025 01.02.2026",
        "z-2025-12-31T2330 a-2026-01-01T0030",
        "start.txt mid.txt end.txt",
        "nmtBefore.txt nmtAfter.txt",
        "nmt.log.10 nmt.log.2 nmt.log.1 nmt.log",
        "r9.txt r10.txt r11.txt",
        "baseline.txt 2h.txt 10h.txt"
      })
  void namesOrderAFolderOrAGlob(String names) throws IOException {
    assertFolderAndGlobFind(growing(names));
  }

  @ParameterizedTest
  @ValueSource(strings = {"nmt-2330.txt nmt-0030.txt", "nmt.log.2 nmt.log.1", "monday friday"})
  void fileTimesDecideWhatNamesCannot(String names) throws IOException {
    List<Path> files = growing(names);
    assertThat(Samples.warningCodes(Cli.jsonOf(folder))).containsExactly("order-unknown");

    Files.setLastModifiedTime(files.get(1), FileTime.fromMillis(5_000_000));
    assertFolderAndGlobFind(files);
  }

  @Test
  void stampsInTheTextDecide() throws IOException {
    List<Path> files = growing("b.txt a.txt");
    for (Path file : files) {
      Files.writeString(
          file,
          "2026-03-0" + (files.indexOf(file) + 1) + "T08:00:00Z\n17:\n" + Files.readString(file));
    }
    assertFolderAndGlobFind(files);
  }

  @Test
  void theJvmsPeaksDecide() throws IOException {
    List<Path> files = growing("c.txt a.txt b.txt");
    for (int at = 0; at < files.size(); at++) {
      Files.writeString(
          files.get(at), Samples.text("25/series/report_202501011" + (4 + at) + "00.out"));
    }
    assertFolderAndGlobFind(files);
    assertThat(Cli.run(files.stream().sorted().toArray()).err())
        .contains("c.txt: This is taken as the first report", "peaks");
  }

  @Test
  void aGlobAmongTypedNamesIsStillOrdered() throws IOException {
    List<Path> files = growing("start.txt r2.txt r10.txt end.txt");
    assertOrder(Cli.jsonOf(files.get(0), files.get(2), files.get(1), files.get(3)), files);
  }
}
