package nativemem.html;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import nativemem.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds of the file itself, with no browser. */
class HtmlFileTest {
  @TempDir Path folder;

  @Test
  void isTheSameBytesInEveryLocale() throws IOException {
    Path first = Page.write(folder, recording("service-base-1"));
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("ar-EG"));
    try {
      assertThat(Page.write(folder, recording("service-base-1"))).hasSameBinaryContentAs(first);
    } finally {
      Locale.setDefault(usual);
    }
  }

  @Test
  void allowsNothingByDefaultAndEscapesNames() {
    String page = Cli.run(recording("odd-names"), "--format", "html").out();

    assertThat(page)
        .contains("content=\"default-src 'none'; script-src 'sha256-")
        .contains("&lt;/script&gt;&lt;b id=injected&gt;")
        .doesNotContain("<b id", "unsafe-inline", "http://", "https://");
  }

  @Test
  void aUsersStyleSheetReplacesOurs() throws IOException {
    Path styles = Files.createDirectories(folder.resolve("html/styles"));
    Files.writeString(styles.resolve("theme.css"), ":root { --page: hotpink; }");

    String page = Cli.run(recording("odd-names"), "--format", "html", "--templates", folder).out();

    assertThat(page).containsOnlyOnce("--page:").contains("--page: hotpink");
  }
}
