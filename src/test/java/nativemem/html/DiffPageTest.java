package nativemem.html;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import nativemem.Synthetic;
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

    assertThat(page.text("#answer"))
        .startsWith("Regression +5 MiB in 80 blocks")
        .contains("auditTrail");
    assertThat(page.text(".cause")).contains("auditTrail", "0 B → 5 MiB");
    assertThat(page.cells("#cause-table tbody tr").get(0))
        .endsWith("stranded", "0 B", "5 MiB", "+5 MiB", "new");
    assertThat(page.text("#unfreed")).contains("+5 MiB");

    page.click(".cause", "Show in the flame graph");
    assertThat(page.text("#flame-summary"))
        .isEqualTo("Service.auditTrail: +5 MiB stranded (0 B → 5 MiB)");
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
    browser.emulate(375, "dark");
    assertThat(browser.open(regression).scrollsSideways()).isFalse();

    assertThat(browser.openWithoutScripts(regression).text("#rankings"))
        .contains("+5 MiB 0 B 5 MiB auditTrail()");
  }

  @Test
  void aForgottenEndOpensOnTheBlocksThatTheCollectorFreed() throws IOException {
    String inflater =
        Synthetic.HOOK
            + "libz.so!inflateInit2_ < java.util.zip.Inflater#init < java.util.zip.Inflater#<init> < com.shop.Codec#unpack:7";
    List<Path> sides = new ArrayList<>();
    for (String freedBy : List.of("main", "Common-Cleaner")) {
      Synthetic run = new Synthetic(10_000);
      for (int call = 1; call <= 200; call++) {
        run.on("main")
            .malloc(call * 40L, call * 64L, 1 << 15, inflater)
            .on(freedBy)
            .free(call * 40L + 30, call * 64L);
      }
      sides.add(run.writeIn(folder));
    }

    Page page = browser.open(Page.write(folder, "diff", sides.get(0), sides.get(1)));

    assertThat(page.text("#answer")).contains("+6.25 MiB", "never closed");
    assertThat(page.text("#flame-summary"))
        .isEqualTo("Application: +6.25 MiB stranded (0 B → 6.25 MiB)");
    assertThat(page.text("#function-panel h3")).startsWith("Codec.unpack");
  }

  @Test
  void aThreadLeakOpensOnAllOwners() throws IOException {
    Page page = browser.open(diff("steady", "threads"));

    assertThat(page.text("#answer")).contains("more threads");
    assertThat(page.text("#function-panel h3")).startsWith("Growth.notifyCustomer");
  }

  @Test
  void causesMovesAndNoiseLookUnlike() throws IOException {
    String own = Synthetic.UNSAFE + "com.shop.Shop#";
    String jit =
        Synthetic.HOOK + "libjvm.so!Arena::grow < libjvm.so!CompileBroker::compiler_thread_loop";
    Synthetic before = new Synthetic(10_000);
    Synthetic after = new Synthetic(10_000).keep(1, 1 << 20, jit);
    for (int millis = 100; millis <= 6400; millis += 100) {
      before.hold(millis, millis + 1, 1 << 14, own + "oldName:3");
      after
          .hold(millis, millis + 1, 1 << 14, own + "newName:3")
          .keep(millis + 2, 1 << 16, own + "leak:9");
    }
    Path diff = Page.write(folder, "diff", before.writeIn(folder), after.writeIn(folder));

    // Seven MiB wide: the leak's four, each end of the move, and the compiler's one.
    Page page = browser.open(diff, "#measure=allocated&scope=all");

    assertThat(page.hoverBox(0.3, 2)).contains("Shop.leak", "In causes +4 MiB");
    assertThat(page.hoverBox(0.65, 2)).containsPattern("Name.*Moved [+-]1 MiB");
    assertThat(page.hoverBox(0.95, 2)).contains("Not counted +1 MiB");
    Color cause = page.colourOfBox(0.3, 2);
    Color noise = page.colourOfBox(0.95, 2);
    Color move = page.colourOfBox(0.65, 2);
    assertThat(cause.getRed() - cause.getBlue()).as("orange").isGreaterThan(100);
    assertThat(noise.getBlue() - noise.getRed()).as("grey").isBetween(0, 30);
    assertThat(move.getBlue() - move.getGreen()).as("purple").isGreaterThan(60);
  }

  @Test
  void linksAFrameToItsSource() throws IOException {
    Synthetic leaking = new Synthetic(10_000);
    for (int millis = 100; millis < 10_000; millis += 100) {
      leaking.keep(millis, 1 << 16, Synthetic.UNSAFE + "com.example.shop.Shop#audit:9");
    }
    Path quiet =
        new Synthetic(10_000).hold(1, 2, 10, Synthetic.UNSAFE + "com.shop.A#b").writeIn(folder);
    String url = "https://example.com/blob/main";

    Page page =
        browser.open(
            Page.write(folder, "diff", quiet, leaking.writeIn(folder), "--source-url", url));

    assertThat(page.find("#answer .source").getDomAttribute("href"))
        .isEqualTo(url + "/testdata/diff/com/example/shop/Shop.java#L9");
  }
}
