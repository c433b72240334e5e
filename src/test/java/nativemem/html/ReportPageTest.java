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
import org.openqa.selenium.Keys;

/**
 * zip-leak's compressLeaky keeps 26,820,800 bytes in 600 blocks; decompressLeaky 12,012,000 in 900.
 */
class ReportPageTest {
  private static final String ROWS = "#function-table tbody tr";

  @TempDir static Path folder;
  private static Path report;

  @RegisterExtension final Browser browser = new Browser();

  @BeforeAll
  static void writeReport() throws IOException {
    report = Page.write(folder, recording("zip-leak"));
  }

  @Test
  void leadsWithTheAnswer() {
    Page page = browser.open(report);

    assertThat(page.text("#unfreed")).contains("37.4 MiB", "39,185,834 bytes in 2,324 blocks");
    assertThat(page.text("#peak")).contains("39,193,802 bytes");
    assertThat(page.text("#allocated")).contains("655,926,240 bytes in 20,863 calls");
    assertThat(page.text("#answer")).startsWith("Leak 25.6 MiB").contains("compressLeaky");
    assertThat(page.text(".finding")).contains("1. Leak: 25.6 MiB", "600 blocks made, none freed");
    assertThat(page.text("#owners tbody tr")).startsWith("Application 37 MiB");
    assertThat(page.text("#application-sites"))
        .contains("decompressLeaky")
        .doesNotContain("compressOk");
    assertThat(page.texts(".warnings")).isEmpty();
  }

  @Test
  void switchesMeasureAndOwners() {
    Page page = browser.open(report, "#measure=allocated&scope=all");
    assertThat(page.hoverBox(0.5, 0)).contains("655,926,240", "20,863 calls");

    page.click(".toolbar", "At peak");
    assertThat(page.hoverBox(0.5, 0)).contains("39,193,802");

    page.click(".toolbar", "Unfreed");
    assertThat(page.hoverBox(0.5, 0)).contains("39,185,834", "2,324 blocks");
    assertThat(page.hoverBox(0.5, 3)).contains("ZipLeak.compressLeaky", "26,820,800", "600 blocks");
    assertThat(page.text("#function-table")).contains("libjvm.so");

    page.click(".toolbar", "Application only");
    assertThat(page.text("#flame-summary")).isEqualTo("Application: 37 MiB unfreed (100.0%)");
    assertThat(page.text("#function-table")).doesNotContain("CompileBroker");
  }

  @Test
  void zoomsAndGoesBack() {
    Page page = browser.open(report, "#scope=all");

    page.clickBox(0.8, 3);
    assertThat(page.text("#flame-summary"))
        .isEqualTo("ZipLeak.decompressLeaky: 11.5 MiB unfreed (30.7%)");
    assertThat(page.hoverBox(0.1, 3)).contains("12,012,000", "900 blocks");

    page.click(".toolbar", "Application only");
    assertThat(page.text("#flame-summary")).startsWith("ZipLeak.decompressLeaky: 11.5 MiB");

    page.driver().navigate().back();
    assertThat(page.text("#flame-summary")).isEqualTo("All: 37.4 MiB unfreed (100.0%)");
  }

  @Test
  void invertsFromTheAllocatingFunctions() {
    Page page = browser.open(report, "#scope=all");

    page.click(".toolbar", "Inverted");

    assertThat(page.hoverBox(0.5, 2)).startsWith("deflateInit2_").contains("25.6 MiB");
    assertThat(page.hoverBox(0.5, 7)).startsWith("ZipLeak.compressLeaky");
  }

  @Test
  void searchGivesTheMatchedShareAndFadesTheRest() {
    Page page = browser.open(report, "#scope=all");

    page.search("DEcompressLeaky");
    assertThat(page.text("#matched")).isEqualTo("Matched: 11.5 MiB unfreed (30.7%)");
    assertThat(page.texts(ROWS)).singleElement().asString().startsWith("ZipLeak.decompressLeaky");
    assertThat(page.colourOfBox(0.8, 3).getAlpha()).isEqualTo(255);
    assertThat(page.colourOfBox(0.5, 3).getAlpha()).isLessThan(128);

    // Several frames of one stack match, and its bytes count once.
    page.search("/\\.compressLeaky|deflateInit2_/");
    assertThat(page.text("#matched")).isEqualTo("Matched: 25.6 MiB unfreed (68.4%)");

    page.search("/(/");
    assertThat(page.text("#matched")).isEqualTo("Not a valid regular expression");

    page.search("compress.*");
    assertThat(page.text("#matched")).isEqualTo("Nothing matches");
  }

  @Test
  void sortsFunctions() {
    Page page = browser.open(report, "#scope=all");
    assertThat(page.text(ROWS)).startsWith("deflateInit2_");

    page.search("compressLeaky");
    page.click("#function-table thead", "Total blocks");
    assertThat(page.text(ROWS))
        .startsWith("ZipLeak.decompressLeaky")
        .endsWith("11.5 MiB 30.7% 900");

    page.press(Keys.ENTER);
    assertThat(page.text(ROWS)).startsWith("ZipLeak.compressLeaky").endsWith("25.6 MiB 68.4% 600");
    assertThat(page.text("[aria-sort=ascending]")).isEqualTo("Total blocks");
  }

  @Test
  void opensAFunctionAndHighlightsIt() {
    Page page = browser.open(report, "#scope=all");
    Color plain = page.colourOfBox(0.8, 3);
    Color neighbour = page.colourOfBox(0.5, 3);

    page.click("#function-table tbody", "ZipLeak.inf(");
    page.click("#function-panel .callers", "decompressLeaky");

    assertThat(page.text("#function-panel")).contains("Total 11.5 MiB unfreed (30.7%)");
    assertThat(page.texts(".callers tr"))
        .containsExactly("Self Total", "ZipLeak.main(String[]) 0 B 11.5 MiB");
    assertThat(page.texts(".callees tbody tr"))
        .hasSize(2)
        .first()
        .asString()
        .contains("ZipLeak.inf", "9.38 MiB");
    page.click("#function-panel .stacks", "9.38 MiB");
    assertThat(page.hoverBox(0.8, 3)).contains("decompressLeaky");
    assertThat(page.texts(".stacks li")).last().asString().startsWith("ZipLeak.main");
    assertThat(page.colourOfBox(0.8, 3)).isNotEqualTo(plain);
    assertThat(page.colourOfBox(0.5, 3)).isEqualTo(neighbour);
  }

  @Test
  void aSiteLeadsToItsFunction() {
    Page page = browser.open(report);

    page.click("#answer", "compressLeaky");

    assertThat(page.text("#function-panel"))
        .contains("ZipLeak.compressLeaky", "Total 25.6 MiB unfreed");
  }

  @Test
  void timelineShowsValuesByOwnerAndBySite() {
    Page page = browser.open(report);
    assertThat(page.text("#timeline .mark")).startsWith("Peak 37.4 MiB");
    assertThat(page.hover("#timeline .plot", 0.998, 100))
        .contains("Application 37 MiB", "Total 37.4 MiB");

    page.click("#timeline", "By site");
    assertThat(page.hover("[data-when='layers=site'] .plot", 0.998, 100))
        .containsPattern("\\.compressLeaky.*? 25.6 MiB")
        .contains("Total 37.4 MiB");
  }

  @Test
  void worksFromTheKeyboard() {
    Page page = browser.open(report, "#scope=all");

    page.press("/", "leaky", Keys.TAB, Keys.DOWN, Keys.DOWN, Keys.DOWN, Keys.RIGHT, Keys.ENTER);
    assertThat(page.text("#matched")).startsWith("Matched: 37 MiB");
    assertThat(page.text("#flame-summary")).startsWith("ZipLeak.decompressLeaky");

    page.press(Keys.ESCAPE);
    assertThat(page.text("#flame-summary")).startsWith("All");

    page.find(".plot").sendKeys(Keys.END);
    assertThat(page.find(".plot").getDomAttribute("class")).contains("pointed");
  }

  @Test
  void theFragmentRestoresTheView() {
    Page page = browser.open(report);
    page.click(".toolbar", "All owners");
    page.clickBox(0.8, 3);
    page.search("inflate");
    page.click("#function-table thead", "Function");
    page.click("#function-table tbody", "inflateInit2_");
    page.find("#theme").click();
    page.click("nav", "Functions");
    String seen = page.text("#explore");
    String background = page.find("body").getCssValue("background-color");

    Page reopened = browser.open(report, page.fragment());

    assertThat(reopened.text("#explore"))
        .isEqualTo(seen)
        .contains("ZipLeak.decompressLeaky: 11.5 MiB");
    assertThat(reopened.find("body").getCssValue("background-color")).isEqualTo(background);
  }

  @Test
  void aMangledFragmentGivesTheUsualView() {
    Page page = browser.open(report, "#measure=x&zoom=9999.y&function=-5&sort=z&theme=%22&at=%5D");

    assertThat(page.text("#flame-summary")).isEqualTo("Application: 37 MiB unfreed (100.0%)");
    assertThat(page.text(ROWS)).startsWith("deflateInit2_");
  }

  @Test
  void followsTheSystemsThemeUntilSwitched() {
    browser.emulate(1400, "dark");
    Page page = browser.open(report, "#scope=all");
    assertThat(page.colourOfBox(0.5, 0).getGreen()).isLessThan(100);

    page.find("#theme").click();
    assertThat(page.colourOfBox(0.5, 0).getGreen()).isGreaterThan(200);
  }

  @Test
  void fitsANarrowWindow() {
    browser.emulate(375, "light");
    Page page = browser.open(report, "#scope=all");

    assertThat(page.scrollsSideways()).isFalse();
    assertThat(page.hoverBox(0.5, 3)).contains("26,820,800");
  }

  @Test
  void showsLongSiteTablesOnRequest() {
    Page page = browser.open(report);
    page.click("#sites", "Sites of the JVM");
    assertThat(page.texts("#other-sites tbody tr")).contains("");

    page.find("[data-unfolds=other-sites]").click();
    assertThat(page.texts("#other-sites tbody tr")).doesNotContain("");
  }

  @Test
  void tablesCanBeReadWithoutScripts() {
    Page page = browser.openWithoutScripts(report);

    assertThat(page.text("#application-sites")).contains("compressLeaky", "25.6 MiB 600");
    assertThat(page.text("#rankings"))
        .contains("Self size", "deflateInit2_", "Total size", "compressOk", "Call stacks");
    assertThat(page.text("#thread-chart")).contains("main 20,474 625 MiB");
    assertThat(page.text("#size-chart")).contains("64 KiB");
    assertThat(page.find(".plot").isDisplayed()).isTrue();
    assertThat(page.find("#explore").isDisplayed()).isFalse();
    assertThat(page.text("nav")).contains("Sites").doesNotContain("Flame graph");
  }
}
