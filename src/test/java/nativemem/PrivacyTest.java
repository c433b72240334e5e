package nativemem;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reports get pasted in public, so they hold no secret and no absolute path. */
class PrivacyTest {
  private static final String ABSOLUTE_PATH = "/(tmp|opt|usr|lib|home)/";

  private static String inEveryFormat(Path file) {
    StringBuilder all = new StringBuilder();
    for (String format : List.of("markdown", "html", "json", "collapsed")) {
      for (String frames : List.of("--raw-frames", "--measure=allocated")) {
        Cli run =
            Cli.run(
                file.toAbsolutePath(), "--format", format, frames, "--top=500", "--max-bytes=0");
        assertThat(run.exitCode()).isZero();
        all.append(run.out());
      }
    }
    return all.toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"steady", "steady-jfrsync", "steady-jfrsync-25"})
  void argumentsPropertiesAndEnvironmentAreNeverPrinted(String name) throws IOException {
    assertThat(new String(TestData.bytes(name), StandardCharsets.ISO_8859_1))
        .contains("FAKE-")
        .containsPattern(ABSOLUTE_PATH);

    assertThat(inEveryFormat(recording(name)))
        .doesNotContain("FAKE-", Path.of("").toAbsolutePath().toString())
        .doesNotContainPattern(ABSOLUTE_PATH);
  }

  @Test
  void strippedLibrariesAreNamedWithoutTheirFolder() {
    assertThat(inEveryFormat(recording("c-program-stripped")))
        .contains("cleak-stripped")
        .doesNotContainPattern(ABSOLUTE_PATH);
  }

  @Test
  void pathsAndAddressesInThreadNamesAndSettingsAreLeftOut(@TempDir Path scratch)
      throws IOException {
    Path file =
        new Synthetic(10)
            .setting("file", "/home/ann/FAKE-out.jfr")
            .setting("cstack", "/home/ann/FAKE-value")
            .on("watcher /home/ann/FAKE-folder")
            .keep(1, 10, "/home/ann/FAKE-lib/libx.so!read")
            .on("OkHttp https://example.com/FAKE-token")
            .keep(2, 10, "/home/ann/FAKE-lib/liby.so")
            .writeIn(scratch);

    assertThat(inEveryFormat(file))
        .contains("watcher", "OkHttp", "libx.so", "liby.so")
        .doesNotContain("FAKE-");
  }
}
