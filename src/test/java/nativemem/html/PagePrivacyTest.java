package nativemem.html;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.zip.InflaterInputStream;
import nativemem.Cli;
import nativemem.TestData;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A page carries compressed data, in which a search of the file would miss a secret. */
class PagePrivacyTest {
  private static final String ABSOLUTE_PATH = "/(tmp|opt|usr|lib|home)/";

  @ParameterizedTest
  @CsvSource({
    "private-thread-names, SECRET",
    "private-thread-names, alice",
    "steady, FAKE-",
    "steady-jfrsync, FAKE-",
    "steady-jfrsync-25, FAKE-"
  })
  void noSecretIsInAReportOrADiff(String name, String secret) throws IOException {
    assertThat(new String(TestData.bytes(name), StandardCharsets.ISO_8859_1)).contains(secret);
    Path file = recording(name);

    for (Object[] command : new Object[][] {{file}, {file, "--raw-frames"}, {"diff", file, file}}) {
      String page = Cli.run(ArrayUtils.addAll(command, "--format=html", "--top=500")).out();
      String packed = StringUtils.substringBetween(page, "id=\"stacks\">", "</script>");
      String inflated = inflate(packed);

      assertThat(inflated).as("names can be read").contains("Garbage collector", ".so");
      assertThat(page.replace(packed, "") + inflated)
          .doesNotContain(secret)
          .doesNotContainPattern(ABSOLUTE_PATH);
    }
  }

  private static String inflate(String base64) throws IOException {
    try (InputStream in =
        new InflaterInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(base64)))) {
      return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    }
  }
}
