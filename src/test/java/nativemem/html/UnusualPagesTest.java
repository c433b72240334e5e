package nativemem.html;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import nativemem.Recorder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Pages from recordings that are odd, partial or very large. */
class UnusualPagesTest {
  private static final String MARKUP = "</script><b id=injected>x</b>";

  @TempDir Path folder;

  @RegisterExtension final Browser browser = new Browser();

  @Test
  void oddNamesStayText() throws IOException {
    Path named = Files.copy(recording("odd-names"), folder.resolve("<b id=injected>.jfr.gz"));
    Path report = Page.write(folder, named);
    Page page = browser.open(report, "#scope=application&layers=site");
    String[] names = {MARKUP, "pipe|in|name", "tick`s``here", "@octocat #1 $x$ [l](u)", "=1+1"};

    assertThat(page.text(".subject")).startsWith("<b id=injected>");
    assertThat(page.text("#application-sites")).contains(names);
    assertThat(page.text("#function-table")).contains(names);
    assertThat(page.hover("[data-when='layers=site'] .plot", 0.9, 100)).contains(names);
    assertThat(page.hoverBox(0.3, 4)).contains(MARKUP);
    page.click("#application-sites", MARKUP);
    page.click("#function-panel .stacks", MARKUP);
    page.search(MARKUP);
    assertThat(page.text("#matched")).startsWith("Matched: 7.63 MiB");
    assertThat(page.text("#function-panel h3")).isEqualTo(MARKUP);
    assertThat(page.texts("b, #injected")).isEmpty();

    Page plain = browser.openWithoutScripts(report);
    assertThat(plain.text("#rankings")).contains(names);
    assertThat(plain.texts("b, #injected")).isEmpty();
  }

  @Test
  void thePolicyStopsAnyOtherScript() throws IOException {
    Path report = Page.write(folder, recording("odd-names"));
    String script = "<script>document.querySelector('h1').textContent = 'changed'</script>";
    Files.writeString(report, Files.readString(report).replace("</main>", "</main>" + script));

    Page page = browser.open(report);

    assertThat(page.text("h1")).isEqualTo("Native memory report");
    assertThat(page.driver().manage().logs().get("browser").getAll())
        .singleElement()
        .asString()
        .contains("Content Security Policy");
  }

  @Test
  void withoutFreesNothingLooksLikeALeak() throws IOException, InterruptedException {
    Recorder steady = Recorder.of("com.example.planted.Steady", folder);
    Path noFrees = steady.record(Recorder.JAVA, "nativemem,nofree", 100);

    Page page = browser.open(Page.write(folder, noFrees), "#measure=unfreed&search=Steady.borrow");
    assertThat(page.text("#unfreed")).contains("unknown");
    assertThat(page.text("#answer")).startsWith("Cannot tell").contains("cannot show a leak");
    assertThat(page.text("#leaders")).contains("Steady.borrow");
    assertThat(page.text(".warnings")).contains("nofree");
    assertThat(page.texts(".plot, [value=unfreed]")).isEmpty();
    assertThat(page.text("#matched")).startsWith("Matched: 4.77 MiB allocated");

    Path whole = steady.record(Recorder.JAVA, "nativemem", 200);
    Page diff = browser.open(Page.write(folder, "diff", noFrees, whole), "#search=Steady.borrow");
    assertThat(diff.texts(".plot")).hasSize(1);
    assertThat(diff.text("#matched"))
        .isEqualTo("Matched: +4.77 MiB allocated (4.77 MiB → 9.54 MiB)");
  }

  @Test
  void sampledFiguresAreMarkedAsEstimates() throws IOException, InterruptedException {
    Path sampled =
        Recorder.of("com.example.planted.Steady", folder)
            .record(Recorder.JAVA, "nativemem=64k", 100);

    Page page = browser.open(Page.write(folder, sampled));

    assertThat(page.text("#allocated")).contains("~", "±", "samples");
    assertThat(page.text("#answer")).contains("one sample per 64 KiB");
    assertThat(page.text("#flame-summary")).contains(": ~");
  }

  @Test
  void aSliverDoesNotSetTheHeightOfTheGraph() throws IOException {
    // The JIT compiler's stacks are the deepest, and have under 0.1% of the allocated bytes.
    Path report = Page.write(folder, recording("zip-leak"));
    int application = browser.open(report, "#measure=allocated").find("#flame").getSize().height;
    int oneRow = 20;

    assertThat(browser.open(report, "#measure=allocated&scope=all").find("#flame").getSize().height)
        .isEqualTo(application + oneRow);
  }

  @Test
  void filtersThatLeaveNothingSaySo() throws IOException {
    Page page = browser.open(Page.write(folder, recording("zip-leak"), "--include", "nowhere"));

    assertThat(page.text("#answer")).contains("The filters left nothing to report.");
    assertThat(page.text("#left-out")).contains("--include", "626 MiB 20,863 37.4 MiB");
    assertThat(page.text("#function-count")).isEqualTo("0 functions");
  }

  @Test
  void aHugeProfileIsMergedAndKeepsItsTotals() throws IOException, InterruptedException {
    Path huge =
        Recorder.of("com.example.planted.EveryPath", folder)
            .record(Recorder.JAVA, "nativemem", 200_000);
    Path report = Page.write(folder, huge, "--include", "EveryPath.keep");
    assertThat(Files.size(report)).isLessThan(10_000_000);

    Page page = browser.open(report, "#measure=unfreed&scope=application");
    assertThat(page.text("#merged")).contains("[smaller calls, merged]");
    assertThat(page.hoverBox(0.5, 0)).contains("13,848,576", "200,001 blocks");
    assertThat(page.hoverBox(0.99, 2)).contains("keepLarge", "1,048,576");

    // It is on each small stack 19 times, and counts once.
    page.search("descend");
    assertThat(page.text("#function-table tbody tr")).endsWith("12.2 MiB 92.4% 200,000");

    page.click(".toolbar", "Inverted");
    assertThat(page.hoverBox(0.5, 1)).contains("keepSmall", "12,800,000");
    assertThat(page.hoverBox(0.5, 2)).contains("[smaller calls, merged]");
  }
}
