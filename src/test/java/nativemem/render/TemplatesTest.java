package nativemem.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import nativemem.Cli;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The user's templates override ours, file by file. */
class TemplatesTest {
  @TempDir Path folder;

  private Cli runWith(String template, String text) throws IOException {
    Files.writeString(Files.createDirectories(folder.resolve("markdown")).resolve(template), text);
    return Cli.run(TestData.recording("intact"), "--templates", folder);
  }

  @Test
  void aTemplateSeesTheModelAndOurFunctions() throws IOException {
    Cli run =
        runWith("profile.ftl", "Größe: ${totals.allocated.bytes}, ${size(totals.allocated.bytes)}");

    assertThat(run.out()).isEqualTo("Größe: 117208, 114 KiB");
  }

  @Test
  void theOtherFilesStayOurs() throws IOException {
    Cli run = runWith("hotspots.ftl", "<#macro sections hotspots>MINE</#macro>");

    assertThat(run.out())
        .contains("# Native memory report", "MINE")
        .doesNotContain("Hottest functions");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "${noSuchField}",
        "<#if>",
        "${'freemarker.template.utility.ObjectConstructor'?new()}"
      })
  void aFaultIsOneLineWithItsPlace(String fault) throws IOException {
    Cli run = runWith("profile.ftl", "first line\n" + fault);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).hasLineCount(1).contains("markdown/profile.ftl, line 2");
  }

  @Test
  void aFolderThatOverridesNothingIsRefused() {
    Cli run = Cli.run(TestData.recording("intact"), "--templates", folder);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("markdown/profile.ftl");
  }
}
