package nativemem.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * The system's headless Chromium, shared by all tests. A test fails if its page wrote to the
 * console, as it does when the content security policy is broken, or asked for anything but itself.
 */
public final class Browser implements BeforeEachCallback, AfterEachCallback {

  private ChromeDriver driver;

  private record Running(ChromeDriver driver) implements AutoCloseable {
    @Override
    public void close() {
      driver.quit();
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    File chromium = Programs.expected("chromium", "chromium-browser", "google-chrome");
    File chromedriver = Programs.expected("chromedriver");
    driver =
        context
            .getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(
                Running.class, unused -> start(chromium, chromedriver), Running.class)
            .driver();
    driver.get("about:blank");
    emulate(1400, "light");
    allowScripts(true);
    log(LogType.PERFORMANCE);
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    if (driver == null) {
      return;
    }
    assertThat(log(LogType.BROWSER)).as("the console").isEmpty();
    List<String> requests = new ArrayList<>();
    for (String entry : log(LogType.PERFORMANCE)) {
      JsonNode event = new ObjectMapper().readTree(entry).get("message");
      if (event.get("method").asText().equals("Network.requestWillBeSent")) {
        requests.add(event.at("/params/request/url").asText());
      }
    }
    assertThat(requests).isNotEmpty().allMatch(url -> url.matches("file:.*\\.html|data:,"));
  }

  public Page open(Path file, String fragment) {
    return Page.open(driver, file, fragment);
  }

  public Page open(Path file) {
    return open(file, "");
  }

  public Page openWithoutScripts(Path file) {
    allowScripts(false);
    driver.get(file.toUri().toString());
    return new Page(driver);
  }

  /** Sets the window's width and the system's theme. */
  public void emulate(int width, String theme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
  }

  private void allowScripts(boolean allowed) {
    driver.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", !allowed));
  }

  /** The entries since the last call. */
  private List<String> log(String type) {
    return driver.manage().logs().get(type).getAll().stream().map(LogEntry::getMessage).toList();
  }

  /** Given both programs, Selenium downloads nothing. */
  private static Running start(File chromium, File chromedriver) {
    ChromeOptions options = new ChromeOptions();
    options
        .setBinary(chromium)
        .addArguments(
            "--headless",
            "--window-size=1400,1100",
            "--disable-dev-shm-usage",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      // Its sandbox does not start as root, which is how containers run tests.
      options.addArguments("--no-sandbox");
    }
    options.setCapability(
        "goog:loggingPrefs",
        Map.of(LogType.BROWSER, Level.ALL.getName(), LogType.PERFORMANCE, Level.ALL.getName()));
    return new Running(
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver).build(),
            options));
  }
}
