package nativemem.html;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;

/** The main paths in a second browser, from {@code file://}. */
class FirefoxTest {
  private static FirefoxDriver driver;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    File firefox = Programs.optional("firefox", "firefox-esr");
    File geckodriver = Programs.optional("geckodriver");
    FirefoxOptions options =
        new FirefoxOptions()
            .setBinary(firefox.toPath())
            .addArguments("--headless", "--width=1400", "--height=1000");
    // It needs no network, and must not try one.
    options
        .addPreference("network.dns.disabled", true)
        .addPreference("network.captive-portal-service.enabled", false)
        .addPreference("network.connectivity-service.enabled", false)
        .addPreference("dom.push.connection.enabled", false)
        .addPreference("browser.region.update.enabled", false)
        .addPreference("toolkit.telemetry.enabled", false);
    driver =
        new FirefoxDriver(
            new GeckoDriverService.Builder().usingDriverExecutable(geckodriver).build(), options);
  }

  @AfterAll
  static void stop() {
    if (driver != null) {
      driver.quit();
    }
  }

  @Test
  void followsALeakFromTheAnswerToItsCallers() throws IOException {
    Page page = Page.open(driver, Page.write(folder, recording("zip-leak")), "");
    assertThat(page.text("#answer")).startsWith("Leak 25.6 MiB").contains("compressLeaky");
    assertThat(page.atEnd("#timeline .plot")).contains("Application 37 MiB", "Total 37.4 MiB");

    page.click(".finding", "Show in the flame graph");
    assertThat(page.text("#flame-summary")).startsWith("ZipLeak.compressLeaky: 25.6 MiB unfreed");
    assertThat(page.hoverBox(0.5, 2)).contains("26,820,800", "600 blocks");
    assertThat(page.colourOfBox(0.5, 3).getRed())
        .as("orange")
        .isGreaterThan(page.colourOfBox(0.5, 3).getBlue() + 50);

    page.click("#explore", "Reset zoom");
    page.press("/", "decompressLeaky", Keys.TAB);
    assertThat(page.text("#matched")).startsWith("Matched: 11.5 MiB");
    assertThat(page.text(".callers tbody")).contains("ZipLeak.main", "11.5 MiB");

    page.click(".toolbar", "Allocated");
    page.click(".toolbar", "Inverted");
    String seen = page.text("#explore");
    assertThat(page.reload().text("#explore")).isEqualTo(seen).contains(" allocated ");
    assertThat(page.isInSight(page.find("#flame"))).isTrue();
  }

  @Test
  void followsARegressionToItsStack() throws IOException {
    Path diff =
        Page.write(folder, "diff", recording("service-base-1"), recording("service-candidate"));
    Page page = Page.open(driver, diff, "");
    assertThat(page.text("#verdict")).isEqualTo("Regression");

    page.click(".cause", "Show in the flame graph");

    assertThat(page.text("#function-panel"))
        .contains("Service.auditTrail", "Total +5 MiB stranded");
  }

  @Test
  void chartsTheProcessAndNmt() throws IOException {
    Page page =
        Page.open(driver, Page.write(folder, Path.of("testdata", "process", "threads-nmt")), "");

    assertThat(page.atEnd("#process .plot")).contains("Thread stacks 91 MiB");
    assertThat(page.atEnd("#timeline .plot")).contains("Total 399 MiB");
  }
}
