package nativemem.html;

import static nativemem.TestData.recording;
import static nativemem.render.Units.count;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import nativemem.Synthetic;
import nativemem.render.Units;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page adds its figures up in the browser. They must be those of the same run's JSON. */
class FiguresAgreeTest {
  private static final String FUNCTIONS = "#function-table tbody tr";

  @TempDir Path folder;

  @RegisterExtension final Browser browser = new Browser();

  private Path html;
  private JsonNode json;

  /** Exact, sampled with margins and without, killed with some names lost and with all. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "service-candidate",
        "boot-zstd-killed",
        "aliased-high",
        "kill-third-chunk",
        "kill-one-chunk"
      })
  void ofAProfile(String name) throws IOException {
    for (String measure : List.of("allocated", "unfreed", "peak")) {
      run(recording(name), "--measure", measure);
      Page page = browser.open(html, "#scope=all");
      JsonNode total = json.at("/totals/" + measure);

      assertThat(page.text("#" + measure + " .value")).isEqualTo(approx(total));
      page.driver().executeScript("arguments[0].scrollTop = 0", page.find("#flame"));
      String root = page.hoverBox(0.5, 0);
      assertThat(root).contains("Size " + measured(total) + " in " + blocks(total) + " ");
      assertThat(root.contains("Bytes " + count(bytes(total)) + " "))
          .as(root)
          .isEqualTo(!total.get("estimated").asBoolean());
      assertFunctions(page, "self", 1);
      assertCallers(page);
      page.click("#function-table thead", "Total");
      assertFunctions(page, "total", 2);
      assertOwners(page, measure);
    }
    assertSitesAndTimeline(browser.open(html));
  }

  private void assertFunctions(Page page, String kind, int column) {
    List<List<String>> shown = page.cells(FUNCTIONS);
    JsonNode rows = json.at("/hotspots/" + kind + "/functions/rows");
    assertThat(rows).isNotEmpty();
    for (int at = 0; at < rows.size(); at++) {
      JsonNode row = rows.get(at);
      assertThat(shown.get(at).get(column)).endsWith(size(bytes(row.get("size"))));
      assertThat(shown)
          .as(row.toString())
          .anyMatch(
              cells -> names(cells, row) && cells.get(column).equals(approx(row.get("size"))));
    }
  }

  private void assertCallers(Page page) {
    for (JsonNode edges : json.at("/hotspots/self/edges").valueStream().limit(1).toList()) {
      page.click("#function-table tbody", edges.at("/function/name").asText());
      JsonNode first = edges.at("/functions/rows/0");
      assertThat(page.cells(".callers tbody tr"))
          .filteredOn(cells -> names(cells, first))
          .extracting(cells -> cells.subList(1, 3))
          .contains(List.of(approx(first.get("size")), approx(edges.at("/totals/0/size"))));
    }
  }

  private void assertOwners(Page page, String measure) {
    List<List<String>> shown = page.cells("#owners tbody tr");
    assertThat(shown).hasSize(json.get("owners").size());
    long application = 0;
    for (int at = 0; at < shown.size(); at++) {
      JsonNode owner = json.get("owners").get(at);
      JsonNode size = owner.at("/totals/" + measure);
      assertThat(shown.get(at).get(1 + List.of("unfreed", "peak", "allocated").indexOf(measure)))
          .isEqualTo(approx(size));
      application +=
          List.of("application", "unknown").contains(owner.get("owner").asText()) ? bytes(size) : 0;
    }
    page.click(".toolbar", "Application only");
    assertThat(page.text("#flame-summary"))
        .containsPattern(": ~?" + Pattern.quote(size(application)) + " ");
  }

  private void assertSitesAndTimeline(Page page) {
    assertThat(
            page.cells("#application-sites tbody tr").stream().map(cells -> cells.get(1)).toList())
        .startsWith(
            json.at("/sites/application/rows")
                .valueStream()
                .map(site -> measured(site.at("/totals/unfreed")))
                .toArray(String[]::new));
    String atPeak = page.hover("#timeline .mark circle").replace("~", "");
    String atEnd = page.atEnd("#timeline .plot").replace("~", "");
    for (JsonNode owner : json.get("owners")) {
      if (bytes(owner.at("/totals/peak")) > 0) {
        String title = owner.get("title").asText();
        assertThat(atPeak).contains(title + " " + size(bytes(owner.at("/totals/peak"))));
        assertThat(atEnd).contains(title + " " + size(bytes(owner.at("/totals/unfreed"))));
      }
    }
  }

  @Test
  void ofSeveralRunsASide() throws IOException {
    List<Object> arguments = new ArrayList<>(List.of("diff"));
    for (int run = 0; run < 6; run++) {
      arguments.addAll(List.of(run < 3 ? "-b" : "-c", repeatRun(run, run >= 3)));
    }
    run(arguments.toArray());
    Page page = browser.open(html);

    JsonNode cause = json.at("/causes/rows/0/change");
    assertThat(cause.get("afterSpread").asLong()).isPositive();
    assertThat(page.cells("#cause-table tbody tr").get(0).get(3))
        .isEqualTo(
            "%s (%s to %s)"
                .formatted(
                    approx(cause.get("after")),
                    size(cause.at("/afterRange/lowest").asLong()),
                    size(cause.at("/afterRange/highest").asLong())));
    assertThat(page.text("#flame-summary"))
        .endsWith(fromTo(cause.get("before"), cause.get("after")));
    assertThat(page.text("#recording"))
        .contains("run-0.jfr, run-1.jfr, run-2.jfr", "run-3.jfr, run-4.jfr, run-5.jfr");
    for (String section : List.of("#timeline", "#explore")) {
      assertThat(page.text(section + " > .note"))
          .contains("one run a side", json.at("/candidate/recording/inputs/0").asText());
    }
    assertThat(json.at("/owners/0/changes")).hasSize(3);
    for (JsonNode change : json.at("/owners/0/changes")) {
      String measure = change.get("measure").asText();
      assertThat(page.text("#" + measure + " .value")).endsWith(size(bytes(change)));
      assertThat(browser.open(html, "#measure=" + measure).text("#flame-summary"))
          .endsWith(fromTo(change.get("before"), change.get("after")));
      // At the peak, this is one moment of the process, and not the sum of two owners' peaks.
      page.click(".toolbar", "All owners");
      assertThat(page.text("#flame-summary"))
          .endsWith(
              fromTo(
                  json.at("/baseline/totals/" + measure), json.at("/candidate/totals/" + measure)));
    }
  }

  /** Each is a little larger than the last. The compiler's peak comes before the application's. */
  private Path repeatRun(int number, boolean leaks) throws IOException {
    Synthetic run =
        new Synthetic(10_000)
            .startingAt(number * 60_000L)
            .hold(1, 2, 90 << 20, Synthetic.HOOK + "libjvm.so!CompileBroker::compiler_thread_loop")
            .hold(3, 4, (30 + number) << 20, Synthetic.UNSAFE + "com.shop.Images#resize:8");
    for (int millis = 100; leaks && millis < 10_000; millis += 100) {
      run.keep(millis, number << 14, Synthetic.UNSAFE + "com.shop.Orders#export:7");
    }
    return Files.write(folder.resolve("run-" + number + ".jfr"), run.bytes());
  }

  private static String fromTo(JsonNode before, JsonNode after) {
    return "(" + approx(before) + " → " + approx(after) + ")";
  }

  @Test
  void ofAnNmtSeries() throws IOException {
    run(Path.of("testdata", "nmt", "25", "series"));
    Page page = browser.open(html);

    assertThat(page.text("#committed .value"))
        .isEqualTo(size(json.at("/totals/committed/value").asLong()));
    JsonNode categories = json.at("/categories/rows");
    List<List<String>> shown = page.cells("#category-table tbody tr");
    assertThat(shown).isNotEmpty().hasSize(categories.size());
    for (int at = 0; at < shown.size(); at++) {
      JsonNode committed = categories.get(at).get("committed");
      assertThat(shown.get(at).get(0)).startsWith(categories.get(at).get("name").asText());
      assertThat(shown.get(at).get(1)).endsWith(size(committed.get("change").asLong()));
      assertThat(shown.get(at).get(4)).isEqualTo(size(committed.get("value").asLong()));
    }
    assertThat(page.atEnd(".plot")).contains("Total " + page.text("#committed .value"));
  }

  @Test
  void ofTheWholeProcess() throws IOException {
    run(Path.of("testdata", "process", "mapped-files"));
    Page page = browser.open(html);

    String atEnd = page.atEnd("#process .plot");
    assertThat(atEnd).contains("Total " + size(json.at("/process/resident").asLong()));
    assertThat(json.at("/process/parts")).hasSizeGreaterThan(4);
    for (JsonNode part : json.at("/process/parts")) {
      String figure = part.get("title").asText() + " " + size(bytes(part));
      assertThat(atEnd).contains(figure);
      assertThat(page.text("#parts")).contains(figure);
    }
  }

  private void run(Object... arguments) throws IOException {
    Path data = folder.resolve("report.json");
    html = Page.write(folder, ArrayUtils.addAll(arguments, "-o", data));
    json = new ObjectMapper().readTree(data.toFile());
  }

  private static boolean names(List<String> cells, JsonNode row) {
    return cells.get(0).contains(row.at("/path/0/name").asText());
  }

  private static String size(long bytes) {
    return Units.size((double) bytes);
  }

  private static long bytes(JsonNode size) {
    return size.get("bytes").asLong();
  }

  private static String mark(JsonNode size) {
    return size.get("estimated").asBoolean() ? "~" : "";
  }

  private static String approx(JsonNode size) {
    return mark(size) + size(bytes(size));
  }

  private static String measured(JsonNode size) {
    long margin = size.get("margin").asLong();
    return approx(size) + (margin > 0 ? " ± " + size(margin) : "");
  }

  private static String blocks(JsonNode size) {
    return mark(size) + count(size.get("blocks").asLong());
  }
}
