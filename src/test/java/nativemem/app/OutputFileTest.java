package nativemem.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import nativemem.Cli;
import nativemem.TestData;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code -o} writes a whole report or nothing, and never destroys a recording. */
class OutputFileTest {
  private static final Path INTACT = TestData.recording("intact");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "r.md, markdown",
    "r.JSON, json",
    "r.collapsed, collapsed",
    "r.folded, collapsed",
    "r, markdown"
  })
  void theExtensionPicksTheFormat(String name, String format) {
    Path file = folder.resolve(name);

    assertThat(Cli.run(INTACT, "-o", file)).isEqualTo(new Cli(0, "", ""));
    assertThat(file)
        .content(StandardCharsets.UTF_8)
        .isEqualTo(Cli.run(INTACT, "--format", format).out());
    assertThat(folder.toFile().list()).containsExactly(name);
  }

  @Test
  void severalOutputsAreEachWhatOneAloneWouldBe() {
    List<String> formats = List.of("html", "json", "collapsed");
    Object[] arguments = {INTACT, "-o", "-"};
    for (String format : formats) {
      arguments = ArrayUtils.addAll(arguments, "-o", folder.resolve("r." + format));
    }

    assertThat(Cli.run(arguments)).isEqualTo(Cli.run(INTACT));
    for (String format : formats) {
      assertThat(folder.resolve("r." + format))
          .content(StandardCharsets.UTF_8)
          .isEqualTo(Cli.run(INTACT, "--format", format).out());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "./r.md, --top=1, twice",
    "r.json, --format=json, single -o",
    "r.csv, --top=1, CSV needs"
  })
  void outputsThatCannotAllBeWrittenLeaveNone(String second, String option, String cause) {
    Cli run = Cli.run(INTACT, "-o", folder.resolve("r.md"), "-o", folder.resolve(second), option);

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains(cause);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void formatWinsOverTheExtension() {
    Cli.run(INTACT, "-o", folder.resolve("r.md"), "--format=json");

    assertThat(folder.resolve("r.md")).content().startsWith("{");
  }

  @ParameterizedTest
  @CsvSource({"cpu-only, --top=1", "empty, --top=1", "not-jfr, --top=1", "intact, --max-bytes=1"})
  void aFailedRunLeavesTheOldReport(String name, String option) throws IOException {
    Path file = Files.writeString(folder.resolve("r.md"), "old");

    assertThat(Cli.run(TestData.recording(name), option, "-o", file).exitCode()).isEqualTo(1);
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("r.md");
  }

  @Test
  void aWriteThatFailsHalfWayLeavesTheOldReport() throws IOException {
    Path file = Files.writeString(folder.resolve("r.md"), "old");
    Destination destination =
        new Destination(file, OutputStream.nullOutputStream(), List.of(), false);

    assertThatThrownBy(
            () ->
                destination.write(
                    out -> {
                      out.write(new byte[1 << 20]);
                      throw new IOException("No space left on device");
                    }))
        .hasMessageContainingAll("r.md", "No space left", "free space");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("r.md");
  }

  @Test
  void anInputIsNeverOverwritten() throws IOException {
    Path rules = Files.writeString(folder.resolve("lsan.supp"), "leak:x");

    assertRefused(rules, INTACT, "--suppress", folder.resolve("./lsan.supp"));
    assertRefused(rules, INTACT);
    assertRefused(Files.copy(INTACT, folder.resolve("found.jfr.gz")), folder);
  }

  // As in "-o *.jfr.gz", where the shell makes the first recording the output.
  @Test
  void anotherRecordingIsNotOverwrittenEither() throws IOException {
    assertRefused(TestData.unpacked("steady", folder), INTACT);
    assertRefused(
        Files.copy(TestData.recording("steady"), folder.resolve("steady.jfr.gz")), INTACT);
  }

  @Test
  void aFolderOrAMissingOneIsRefused() {
    for (Path target : List.of(folder, folder.resolve("missing/r.md"))) {
      Cli run = Cli.run(INTACT, "-o", target);

      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.err()).contains("existing folder");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkAndTheFilesPermissionsSurvive() throws IOException {
    Path file = Files.writeString(folder.resolve("r.md"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw----"));
    Path link = Files.createSymbolicLink(folder.resolve("latest.md"), file);

    Cli.run(INTACT, "-o", link);

    assertThat(link).isSymbolicLink();
    assertThat(file).content().startsWith("# Native memory report");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-rw----");
  }

  private static void assertRefused(Path target, Object... inputs) throws IOException {
    byte[] before = Files.readAllBytes(target);

    Cli run = Cli.run(ArrayUtils.addAll(inputs, "-o", target));

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("not overwritten");
    assertThat(target).hasBinaryContent(before);
  }
}
