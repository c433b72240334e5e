package nativemem.html;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import nativemem.Synthetic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** Where a page opens, and how a reader gets from one part of it to the next. */
class GettingAboutTest {
  @TempDir Path folder;

  @RegisterExtension final Browser browser = new Browser();

  @Test
  void aThreadLeakOpensOnItsOwnBytesAndLeadsToItsStack() throws IOException {
    Page page = browser.open(Page.write(folder, recording("threads")));

    assertThat(page.text("#answer")).startsWith("Leak 607 threads").contains("notifyCustomer");
    assertThat(page.text("#flame-summary")).startsWith("All: ").contains(" unfreed ");
    assertThat(page.text("#function-panel h3")).startsWith("Growth.notifyCustomer");
    assertThat(page.text("#other-sites tbody tr")).contains("notifyCustomer");
    assertThat(page.texts(".finding .plot rect")).as("births all through").hasSizeGreaterThan(60);

    page.click(".finding", "Show in the flame graph");
    assertThat(page.text("#flame-summary")).startsWith("Growth.notifyCustomer: 2.6");
    assertThat(page.isInSight(page.find("#flame"))).isTrue();
    page.driver().navigate().back();
    assertThat(page.isInSight(page.find(".finding"))).isTrue();
  }

  @Test
  void aFindingLeadsToItsOwnStackAndNotTheFunctionsHeaviest() throws IOException {
    String helper = Synthetic.UNSAFE + "com.shop.Buffers#take:5 < com.shop.";
    Synthetic run = new Synthetic(10_000).keep(1, 500 << 20, helper + "Pool#fill:9");
    for (int millis = 100; millis < 10_000; millis += 100) {
      run.keep(millis, 1 << 17, helper + "Orders#export:7");
    }
    Page page = browser.open(Page.write(folder, run.writeIn(folder)));

    page.click(".finding", "Show in the flame graph");

    assertThat(page.text("#flame-summary")).startsWith("Buffers.take: 12.4 MiB unfreed");
  }

  @Test
  void theGraphOpensScrolledPastAFrameworkToTheFinding() throws IOException {
    Page page = browser.open(Page.write(folder, recording("boot-zstd-killed")));

    assertThat(
            IntStream.range(0, 30)
                .mapToObj(row -> page.hoverBox(0.5, row))
                .anyMatch(box -> box.startsWith("OrderService.export")))
        .isTrue();
  }

  @Test
  void thePeakNamesASpikeThatNoIntervalEndsOn() throws IOException {
    Path file =
        new Synthetic(64_000)
            .keep(1, 1 << 20, Synthetic.UNSAFE + "com.shop.Cache#open:3")
            .hold(30_400, 30_500, 100 << 20, Synthetic.UNSAFE + "com.shop.Images#resize:8")
            .writeIn(folder);
    Page page = browser.open(Page.write(folder, file));

    assertThat(page.hover("#timeline .mark circle"))
        .startsWith("Peak, at 30.4 s Application 101 MiB")
        .contains("Images.resize:8 100 MiB", "Cache.open:3 1 MiB");
    page.click("#timeline", "By site");
    assertThat(page.hover(".long-names .mark circle"))
        .contains("Images.resize:8 100 MiB", "Total 101 MiB");
  }

  @Test
  void aReloadOpensOnTheSectionLastUsedWithTheWarningInSight() throws IOException {
    Page page = browser.open(Page.write(folder, recording("boot-zstd-killed")));
    assertThat(page.isInSight(page.find("#warning-reminder"))).isFalse();

    page.search("zstd");
    page.click("#timeline", "By site");
    page.reload();

    assertThat(page.isInSight(page.find("#timeline"))).isTrue();
    assertThat(page.isInSight(page.find("#warning-reminder"))).isTrue();
    page.find("#warning-reminder").click();
    assertThat(page.isInSight(page.find("#warnings"))).isTrue();
  }

  @Test
  void thePanelFollowsASearchForANameCopiedFromASite() throws IOException {
    Page page = browser.open(Page.write(folder, recording("zip-leak")));
    page.click("#function-table tbody", "deflateInit2_");

    String copied = page.texts(".finding .route .own").get(1);
    assertThat(copied).matches("ZipLeak.inf:\\d+");
    page.search(copied);

    assertThat(page.text("#matched")).startsWith("Matched: 9.38 MiB");
    assertThat(page.text("#function-panel h3")).startsWith("ZipLeak.inf(");
  }

  @Test
  void callersAreAFewKeysAwayAndTheFocusStaysInSight() throws IOException {
    Page page = browser.open(Page.write(folder, recording("zip-leak")), "#scope=all");
    page.click("#function-table tbody", "deflateInit2_");

    page.press(Keys.END);
    for (int row = 0; row < 20; row++) {
      page.press(Keys.UP);
      assertThat(page.isInSight(page.focused())).as("row " + row).isTrue();
    }
    page.press(Keys.HOME, Keys.ENTER, Keys.TAB, Keys.TAB, Keys.TAB);
    assertThat(page.focused()).isEqualTo(page.find(".callers button"));

    page.driver().executeScript("window.scrollBy(0, 5000)");
    for (int stop = 0; stop < 9; stop++) {
      page.focused().sendKeys(Keys.chord(Keys.SHIFT, Keys.TAB));
      assertThat(page.isInSight(page.focused())).as(page.focused().getText()).isTrue();
    }
  }

  @Test
  void residentMemoryAndNmtStandBesideAProfileOnItsTimeAxis() throws IOException {
    Page page =
        browser.open(Page.write(folder, Path.of("testdata", "process", "mapped-rss.jfr.gz")));

    assertThat(page.text("#answer")).startsWith("Growth").contains("RSS grew by");
    assertThat(page.text("nav")).contains("Process", "NMT");
    assertThat(page.texts("#process .when"))
        .hasSize(5)
        .isEqualTo(page.texts("[data-when='layers=owner'] .when"));
  }

  @ParameterizedTest
  @CsvSource({"536870912, true", "68719476736, false"})
  void theLimitIsDrawnUnlessItWouldFlattenTheChart(long limit, boolean drawn) throws IOException {
    StringBuilder log = new StringBuilder("/sys/fs/cgroup/memory.max:" + limit + "\n");
    for (String reading : List.of("before", "after")) {
      try (InputStream in =
          new GZIPInputStream(
              Files.newInputStream(
                  Path.of("testdata/process/mapped-files/smaps-" + reading + ".txt.gz")))) {
        log.append(new String(in.readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    Page page = browser.open(Page.write(folder, Files.writeString(folder.resolve("log.txt"), log)));

    assertThat(page.text("#process")).contains("container limit of");
    assertThat(page.atEnd("#process .plot").contains("Container limit 512 MiB")).isEqualTo(drawn);
    assertThat(page.texts(".plot .tone-limit")).hasSize(drawn ? 1 : 0);
  }

  @ParameterizedTest
  @ValueSource(ints = {375, 720})
  void chartLabelsKeepWhatDiffersAndDoNotOverprint(int width) throws IOException {
    Path reports = Files.createDirectory(folder.resolve("reports"));
    for (int hour = 14; hour <= 17; hour++) {
      Files.copy(
          Path.of("testdata/nmt/25/series/report_20250101" + hour + "00.out"),
          reports.resolve("checkout-service-production-step-" + hour + "-native-memory.txt"));
    }
    browser.emulate(width, "light");
    Page page = browser.open(Page.write(folder, reports));

    List<WebElement> labels =
        page.driver().findElements(By.cssSelector(".when")).stream()
            .filter(WebElement::isDisplayed)
            .toList();
    assertThat(labels.get(0).getText()).contains("14");
    assertThat(labels.get(labels.size() - 1).getText()).contains("17");
    for (int at = 1; at < labels.size(); at++) {
      var before = labels.get(at - 1).getRect();
      assertThat(labels.get(at).getRect().x).isGreaterThan(before.x + before.width);
    }
    assertThat(page.scrollsSideways()).isFalse();
  }
}
