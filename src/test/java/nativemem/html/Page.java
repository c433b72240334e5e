package nativemem.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import nativemem.Cli;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** An open report, used as a reader would: by pointer and keys, and by what is visible. */
public record Page(RemoteWebDriver driver) {
  private static final int ROW_HEIGHT = 20;

  /** Runs the command line, which must succeed, and returns the page that it wrote. */
  public static Path write(Path folder, Object... arguments) throws IOException {
    Path file = Files.createTempFile(folder, "report", ".html");
    Cli run = Cli.run(ArrayUtils.addAll(arguments, "-o", file));
    assertThat(run.exitCode()).as(run.err()).isZero();
    return file;
  }

  /** Opens a report, which may have a fragment after it, and waits until it can be used. */
  static Page open(RemoteWebDriver driver, Path file, String fragment) {
    driver.get("about:blank");
    driver.get(file.toUri() + fragment);
    return new Page(driver).whenReady();
  }

  Page reload() {
    driver.navigate().refresh();
    return whenReady();
  }

  private Page whenReady() {
    driver.manage().timeouts().implicitlyWait(Duration.ofMinutes(1));
    find("main:not(:has([aria-busy]))");
    driver.manage().timeouts().implicitlyWait(Duration.ZERO);
    return this;
  }

  public WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** What is visible of the first match, with spaces for line breaks. */
  public String text(String selector) {
    return StringUtils.normalizeSpace(find(selector).getText());
  }

  public List<String> texts(String selector) {
    return driver.findElements(By.cssSelector(selector)).stream()
        .map(element -> StringUtils.normalizeSpace(element.getText()))
        .toList();
  }

  /** The text of each cell of each matching row, whether or not it is folded away. */
  @SuppressWarnings("unchecked") // A script's result has no type.
  List<List<String>> cells(String rows) {
    return (List<List<String>>)
        driver.executeScript(
            """
            return [...document.querySelectorAll(arguments[0])].map(
                (row) => [...row.cells].map((cell) => cell.textContent.trim()));
            """,
            rows);
  }

  /** Clicks the first link, button or choice within the selector's match that has this text. */
  public void click(String within, String text) {
    String path =
        ".//*[self::a or self::button or self::label or self::summary][contains(., '%s')]";
    centre(find(within).findElement(By.xpath(path.formatted(text)))).click();
  }

  public void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  void search(String query) {
    centre(find("[name=search]")).sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, query);
  }

  /** Points at a share of an element's width, some pixels below its top, and reads the tooltip. */
  public String hover(String selector, double across, int down) {
    WebElement target = centre(find(selector));
    int x = (int) (target.getSize().width * (across - 0.5));
    new Actions(driver).moveToElement(target, x, down - target.getSize().height / 2).perform();
    return text("#tooltip");
  }

  /** Points at the middle of an element, and reads the tooltip. */
  String hover(String selector) {
    new Actions(driver).moveToElement(centre(find(selector))).perform();
    return text("#tooltip");
  }

  /** Steps to a chart's last point with the keys, and reads the tooltip. */
  String atEnd(String plot) {
    driver.executeScript("arguments[0].focus()", centre(find(plot)));
    press(Keys.END);
    return text("#tooltip");
  }

  String hoverBox(double across, int row) {
    return hover("#flame", across, row * ROW_HEIGHT + ROW_HEIGHT / 2);
  }

  void clickBox(double across, int row) {
    hoverBox(across, row);
    new Actions(driver).click().perform();
  }

  /** The colour of a box, taken above its label. */
  Color colourOfBox(double across, int row) {
    List<?> channels =
        (List<?>)
            driver.executeScript(
                """
                const canvas = document.querySelector('canvas');
                const copy = new OffscreenCanvas(1, 1).getContext('2d');
                copy.drawImage(canvas, -Math.round(canvas.width * arguments[0]), -arguments[1]);
                return [...copy.getImageData(0, 0, 1, 1).data];
                """,
                across,
                row * ROW_HEIGHT + 3);
    int[] rgba = channels.stream().mapToInt(channel -> ((Number) channel).intValue()).toArray();
    return new Color(rgba[0], rgba[1], rgba[2], rgba[3]);
  }

  /** Whether the middle of the element's first line is in the window, with nothing over it. */
  boolean isInSight(WebElement element) {
    return (Boolean)
        driver.executeAsyncScript(
            """
            const [element, answer] = arguments;
            requestAnimationFrame(() => requestAnimationFrame(() => {
              const {left, top, width} = element.getBoundingClientRect();
              answer(element.contains(document.elementFromPoint(left + width / 2, top + 5)));
            }));
            """,
            element);
  }

  WebElement focused() {
    return driver.switchTo().activeElement();
  }

  String fragment() {
    return "#" + StringUtils.substringAfter(driver.getCurrentUrl(), "#");
  }

  public boolean scrollsSideways() {
    return (Boolean)
        driver.executeScript(
            "return document.documentElement.scrollWidth > document.documentElement.clientWidth");
  }

  /** Clear of the bars that stick to the top, and with the scrolling over. */
  private WebElement centre(WebElement element) {
    driver.executeAsyncScript(
        """
        arguments[0].scrollIntoView({block: 'center'});
        requestAnimationFrame(() => requestAnimationFrame(arguments[1]));
        """,
        element);
    return element;
  }
}
