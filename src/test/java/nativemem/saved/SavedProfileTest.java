package nativemem.saved;

import static nativemem.TestData.recording;
import static nativemem.saved.SavedBytes.save;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import nativemem.Cli;
import nativemem.Synthetic;
import nativemem.TestData;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A saved profile stands in for its recording. */
class SavedProfileTest {
  @TempDir Path folder;

  private Path saved(Object... arguments) {
    return save(folder.resolve("main.nativemem"), arguments);
  }

  private static String report(Object... arguments) {
    JsonNode json = Cli.jsonOf(arguments);
    json.findParents("inputs").forEach(parent -> parent.withArrayProperty("inputs").removeAll());
    return json.toPrettyString();
  }

  private static void assertRefused(Cli run, String... words) {
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains(words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "zip-leak",
        "steady-nofree",
        "steady-jfrsync-25",
        "sizes-64k",
        "deep-stack",
        "c-program-stripped",
        "two-processes",
        "kill-third-chunk",
        "aliased-high",
        "jna-unhooked",
        "memlimit",
        "threads"
      })
  void givesTheSameReportAndIsSmallerThanThePage(String name) throws IOException {
    Path page = folder.resolve("page.html");
    Path saved = saved(recording(name), "-o", page);
    assertThat(report(saved)).isEqualTo(report(recording(name)));
    assertThat(Files.size(saved)).isLessThan(Files.size(page));
  }

  @Test
  void keepsNmtReportsAndReadingsOrTakesThemLater() throws IOException {
    Path recording = recording("steady");
    Path nmt = Path.of("testdata/nmt/17/series");
    Path readings = Path.of("testdata/process/allocator");
    String expected = report(recording, nmt, readings);
    assertThat(report(saved(recording, nmt, readings))).isEqualTo(expected);
    assertThat(report(saved(recording), nmt, readings)).isEqualTo(expected);
  }

  @Test
  void namingOptionsApplyAfterwards() {
    Path recording = recording("service-base-1");
    Path saved = saved(recording, "--app=nothing");
    for (String option : List.of("--raw-frames", "--app=java.util", "--measure=peak")) {
      assertThat(report(saved, option)).isEqualTo(report(recording, option));
    }
  }

  @Test
  void isEitherSideOfADiff() {
    Path before = recording("service-base-1");
    Path after = recording("service-candidate");
    String expected = report("diff", before, after, "--rename=com.=org.");
    assertThat(report("diff", saved(before), after, "--rename=com.=org.")).isEqualTo(expected);
    assertThat(report("diff", before, saved(after), "--rename=com.=org.")).isEqualTo(expected);
  }

  @Test
  void isToldByContentInFoldersArchivesAndPipes() throws IOException {
    byte[] bytes = Files.readAllBytes(saved(recording("steady")));
    Path zip = folder.resolve("artifact.zip");
    Path unpacked = Files.createDirectory(folder.resolve("unpacked"));
    Files.write(unpacked.resolve("baseline.txt"), bytes);
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.putNextEntry(new ZipEntry("baseline"));
      out.write(bytes);
    }
    String expected = Cli.run(recording("steady"), "--format=collapsed").out();
    assertThat(Cli.run(zip, "--format=collapsed").out()).isEqualTo(expected);
    assertThat(Cli.run(unpacked, "--format=collapsed").out()).isEqualTo(expected);
    assertThat(Cli.runWithInput(bytes, "-", "--format=collapsed").out()).isEqualTo(expected);
  }

  @Test
  void besideItsRecordingItIsNotCountedTwice() throws IOException {
    Path recording = TestData.unpacked("zip-leak", folder);
    saved(folder);
    Path saved = saved(folder);
    assertThat(Cli.jsonOf(folder).at("/totals/unfreed/bytes").asLong()).isEqualTo(39_185_834);
    assertThat(Cli.run(folder).err()).contains("main.nativemem", "is not counted");
    assertRefused(Cli.run(saved, recording), "cannot be added");
  }

  @Test
  void onlyANewRecordingReplacesIt() throws IOException {
    Path saved = saved(recording("steady"));
    Path copy = save(folder.resolve("copy.nativemem"), saved);
    byte[] bytes = Files.readAllBytes(saved);
    assertRefused(
        Cli.run(recording("zip-leak"), "--format=markdown", "-o", saved), "a saved profile");
    assertRefused(Cli.run("-o", saved, copy), "not overwritten");
    assertThat(saved).hasBinaryContent(bytes);

    assertThat(Cli.jsonOf(saved(recording("zip-leak"))).at("/totals/unfreed/bytes").asLong())
        .isEqualTo(39_185_834);
    Path recording = TestData.unpacked("steady", folder);
    assertRefused(
        Cli.run(recording("zip-leak"), "--format=nativemem", "-o", recording), "not overwritten");
  }

  @Test
  void onlyAReportOnRecordingsCanBeSaved() {
    Path file = folder.resolve("main.nativemem");
    assertThat(Cli.run("testdata/nmt/17/series", "-o", file).exitCode()).isEqualTo(2);
    assertThat(Cli.run("diff", recording("steady"), recording("steady"), "-o", file).exitCode())
        .isEqualTo(2);
    assertThat(file).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--exclude=compressLeaky",
        "--include=Inflater",
        "--thread=main",
        "--from=1s",
        "--to=1s"
      })
  void remembersItsFiltersAndRefusesOthers(String filter) {
    Path recording = recording("zip-leak");
    String option = StringUtils.substringBefore(filter, '=');
    assertRefused(Cli.run(saved(recording), filter), "main.nativemem", option);

    Path saved = saved(recording, filter);
    assertThat(report(saved)).isEqualTo(report(saved, filter)).isEqualTo(report(recording, filter));
    assertThat(Cli.jsonOf("diff", saved, recording, filter).get("verdict").asText())
        .isEqualTo("no-change");
    assertRefused(Cli.run("diff", recording, saved), "main.nativemem", option, "other runs lack");
  }

  @Test
  void aNewSuppressionIsServedIfItMatchesNothingThatWasSaved() throws IOException {
    Path rules = Files.writeString(folder.resolve("rules"), "leak:decompressLeaky\n");
    Path recording = recording("zip-leak");
    Path saved = saved(recording, "--suppress", rules);
    Files.writeString(rules, "leak:decompressLeaky\nleak:addedByThePullRequest\n");
    assertThat(report(saved, "--suppress", rules))
        .isEqualTo(report(recording, "--suppress", rules));
    Files.writeString(rules, "leak:decompressLeaky\nleak:compressOk\n");
    assertRefused(Cli.run(saved, "--suppress", rules), "leak:compressOk");
  }

  @Test
  void holdsNothingThatAReportMayNotPrint() throws IOException {
    Path recording =
        new Synthetic(10)
            .setting("file", "/home/ann/FAKE-out.jfr")
            .library("/home/ann/libFAKE-unused.so")
            .on("watcher /home/ann/FAKE-folder")
            .keep(1, 10, "/home/ann/FAKE-lib/libx.so!read")
            .keep(2, 10, "libFAKE-hidden.so!FAKE-function < libx.so!read")
            .writeIn(folder);
    assertThat(SavedBytes.text(saved(recording, "--exclude=FAKE-function")))
        .contains("libx.so", "watcher")
        .doesNotContain("FAKE-");
    assertThat(SavedBytes.text(saved(recording("steady-jfrsync-25"))))
        .doesNotContain("FAKE-", "java/lang")
        .doesNotContainPattern("/(tmp|opt|usr|lib|home)/");
  }

  @Test
  void whatLeftOutStacksToldOfTheProgramIsKept() throws IOException {
    Path recording =
        new Synthetic(10)
            .library("libjemalloc.so.2")
            .library("librocksdb.so")
            .keep(1, 10, "libstdc++.so.6!operator new < librocksdb.so!hidden")
            .keep(2, 10, "libx.so!hidden < com.shop.Start#main:3")
            .keep(
                3,
                1 << 20,
                "libx.so!open < org.vendor.Binding#open < net.vendor.Lib#call:4 < com.shop.Orders#place:5")
            .writeIn(folder);
    Path saved = saved(recording, "--exclude=hidden");
    assertThat(report(saved)).isEqualTo(report(recording, "--exclude=hidden"));
    assertThat(SavedBytes.text(saved)).doesNotContain("hidden", "Start", "rocksdb");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--include=libx", "--include=grow"})
  void aTestThatTheBaselineRanIsNotTakenForANewOne(String filter) throws IOException {
    String test =
        " < com.shop.CartTest#fills(Ljava/nio/file/Path;)V:9 < org.junit.Engine#execute:1";
    Path before =
        new Synthetic(10)
            .hold(1, 2, 10, "libx.so!small" + test)
            .keep(1, 10, "libx.so!grow")
            .writeIn(folder);
    Path after =
        new Synthetic(10)
            .hold(1, 2, 64 << 20, "libx.so!grow" + test)
            .keep(1, 10, "libx.so!grow")
            .writeIn(folder);
    assertThat(Cli.jsonOf("diff", saved(before, filter), after, filter).get("verdict").asText())
        .isEqualTo("regression");
  }
}
