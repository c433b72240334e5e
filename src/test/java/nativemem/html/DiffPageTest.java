package nativemem.html;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The candidate adds only auditTrail, which keeps 5,242,880 bytes in 80 blocks. */
class DiffPageTest {
  /** Where auditTrail is, among the application's changes in unfreed bytes. */
  private static final int AUDIT_ROW = 9;

  @TempDir static Path folder;
  private static Path regression;

  @RegisterExtension final Browser browser = new Browser();

  @BeforeAll
  static void writeDiff() throws IOException {
    regression = diff("service-base-1", "service-candidate");
  }

  private static Path diff(String baseline, String candidate) throws IOException {
    return Page.write(folder, "diff", recording(baseline), recording(candidate));
  }

  @Test
  void leadsWithTheVerdictAndItsCause() {
    Page page = browser.open(regression);

    assertThat(page.text("#answer")).startsWith("Regression +5 MiB unfreed").contains("auditTrail");
    assertThat(page.text("#cause-table tbody tr"))
        .contains("auditTrail")
        .endsWith("unfreed 0 B 5 MiB +5 MiB new");
    assertThat(page.text("#unfreed")).contains("+5 MiB");
  }

  @Test
  void drawsBothTimelinesToOneScale() {
    Page page = browser.open(regression);
    String baseline = "#timeline .pair > :first-child .plot";
    String candidate = "#timeline .pair > :last-child .plot";

    assertThat(page.atEnd(baseline)).contains("Application 3.16 MiB");
    assertThat(page.atEnd(candidate)).contains("Application 8.16 MiB");
    assertThat(page.texts(baseline + " .grid + text"))
        .isNotEmpty()
        .isEqualTo(page.texts(candidate + " .grid + text"));
  }

  @Test
  void exploresANewPath() {
    Page page = browser.open(regression);

    page.click(".toolbar", "Unfreed");
    assertThat(page.hoverBox(0.5, AUDIT_ROW))
        .contains(
            "auditTrail", "Before 0 B in 0 blocks", "After 5 MiB in 80 blocks", "+5 MiB (new)");
    Color more = page.colourOfBox(0.5, AUDIT_ROW);
    assertThat(more.getRed() - more.getBlue()).as("orange").isGreaterThan(100);

    page.clickBox(0.5, AUDIT_ROW);
    assertThat(page.text("#flame-summary"))
        .isEqualTo("Service.auditTrail: +5 MiB unfreed (0 B → 5 MiB)");

    page.search("audit");
    assertThat(page.text("#matched")).isEqualTo("Matched: +5 MiB unfreed (0 B → 5 MiB)");

    page.search("");
    page.click("#function-table thead", "Total before");
    page.click("#function-table thead", "Total before");
    assertThat(page.text("#function-table tbody tr")).startsWith("Service.auditTrail");

    page.click("#function-table tbody", "auditTrail");
    assertThat(page.text(".callers tbody tr")).contains("Service.handle", "+5 MiB");
    assertThat(page.text(".callees tbody tr")).contains("allocateDirect", "+5 MiB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"both", "change"})
  void aRemovedPathStaysVisible(String width) throws IOException {
    Page page =
        browser.open(
            diff("service-candidate", "service-base-1"), "#measure=unfreed&width=" + width);

    assertThat(page.text("#verdict")).isEqualTo("Improvement");
    assertThat(page.hoverBox(0.3, AUDIT_ROW))
        .contains("auditTrail", "Before 5 MiB in 80 blocks", "-5 MiB (gone)");
    Color less = page.colourOfBox(0.3, AUDIT_ROW);
    assertThat(less.getBlue() - less.getRed()).as("blue").isGreaterThan(80);
  }

  @Test
  void identicalSidesShowNoChange() throws IOException {
    Page page = browser.open(diff("zip-leak", "zip-leak"));
    assertThat(page.text("#verdict")).isEqualTo("No change");
    assertThat(page.hoverBox(0.5, 1)).contains("ZipLeak.main", "Change none");

    page.click(".toolbar", "Changes only");
    assertThat(page.text("#function-count")).isEqualTo("0 functions");
  }

  @Test
  void fitsANarrowWindowWithoutScripts() {
    browser.emulate(400, "dark");
    assertThat(browser.open(regression).scrollsSideways()).isFalse();

    assertThat(browser.openWithoutScripts(regression).text("#rankings"))
        .contains("+5 MiB 0 B 5 MiB auditTrail()");
  }
}
