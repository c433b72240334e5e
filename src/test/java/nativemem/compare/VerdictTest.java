package nativemem.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import nativemem.Cli;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of pull request, recorded afresh, gets its verdict and its cause. */
class VerdictTest {
  @TempDir static Path scratch;
  private static Shop shop;

  @BeforeAll
  static void compile() throws IOException {
    shop = Shop.compile(scratch);
  }

  @Test
  void identicalRunsAreQuiet() throws Exception {
    JsonNode diff =
        Cli.jsonOf("diff", "--check", shop.with(), shop.record("nativemem", Shop.REQUESTS));
    assertThat(diff.get("verdict").asText()).isEqualTo("no-change");
    assertThat(diff.at("/causes/rows")).isEmpty();
    assertThat(diff.get("warnings")).isEmpty();
  }

  @Test
  void aNewLeakOfOneMegabyteIsOneRow() throws Exception {
    JsonNode rows =
        check(shop.with(), shop.with("audit"), "regression", "Shop.auditTrail").at("/causes/rows");
    assertThat(rows).hasSize(1);
    assertThat(rows.at("/0/change/measure").asText()).isEqualTo("unfreed");
    assertThat(rows.at("/0/change/bytes").asLong()).isEqualTo(Shop.AUDIT_BYTES);
  }

  @Test
  void theCommentIsShortAndLinksTheLineThatLeaks() throws Exception {
    String file = "testdata/diff/com/example/shop/Shop.java";
    String url = "https://example.org/shop(1)/blob/main/";
    JsonNode own =
        Cli.jsonOf("diff", "--source-url", url, shop.with(), shop.with("audit"))
            .at("/causes/rows/0/path")
            .findParents("own")
            .stream()
            .filter(step -> step.get("own").asBoolean())
            .findFirst()
            .orElseThrow();
    int line = own.get("line").asInt();
    assertThat(own.get("file").asText()).isEqualTo(file);
    assertThat(Files.readAllLines(Path.of(file)).get(line - 1)).contains("25_000");

    String link =
        "[`Shop.auditTrail:%d`](https://example.org/shop%%281%%29/blob/main/%s#L%d)"
            .formatted(line, file, line);
    Cli comment = Cli.run("diff", "--source-url", url, shop.with(), shop.with("audit"));
    assertThat(comment.firstLines(3)).contains("in " + Shop.REQUESTS + " blocks", link);
    assertThat(comment.out()).hasSizeLessThan(8000).contains("By the change in unfreed bytes");
    assertThat(Cli.run("--source-url", url, shop.with("audit")).out()).contains(link);
    // The line of a fixed leak is the baseline's, which the checkout does not hold.
    assertThat(Cli.run("diff", "--source-url", url, shop.with("audit"), shop.with()).firstLines(3))
        .contains("auditTrail")
        .doesNotContain("example.org");
  }

  @Test
  void moreChurnIsReportedAndDecidesOnlyIfChosen() throws Exception {
    JsonNode rows =
        check(shop.with(), shop.with("churn"), "no-change", "--fail-on allocated")
            .at("/doubtful/rows");
    assertThat(rows.findValuesAsText("name")).contains("Shop.recompress");
    Cli chosen =
        Cli.run(
            "diff", "--check", "--fail-on", "unfreed,allocated", shop.with(), shop.with("churn"));
    assertThat(chosen.exitCode()).isEqualTo(3);
    assertThat(chosen.firstLines(3)).contains("allocated, at", "Shop.recompress");
    assertThat(verdict(shop.with(), shop.with("spike"), "--fail-on", "unfreed"))
        .isEqualTo("no-change");
  }

  @Test
  void aHigherPeakFromTheSameAllocations() throws Exception {
    JsonNode rows =
        check(shop.with(), shop.with("spike"), "regression", "Shop.sendBatch").at("/causes/rows");
    assertThat(rows.at("/0/change/measure").asText()).isEqualTo("peak");
  }

  @Test
  void aFixNamesTheCallerThatChangedAndNotTheSharedHelpersOtherUser() throws Exception {
    JsonNode diff =
        check(shop.with("export-leak"), shop.with(), "improvement", "Shop.exportOrders");
    assertThat(diff.at("/causes/rows/0").toString()).doesNotContain("archiveOrders");
  }

  @Test
  void aFixDoesNotHideALeakOfTheSameSize() throws Exception {
    JsonNode diff =
        check(
            shop.with("export-leak"),
            shop.with("archive-leak"),
            "regression",
            "Shop.archiveOrders");
    assertThat(diff.at("/causes/rows/0").toString()).contains("archiveOrders");
    assertThat(diff.at("/causes/rows/1").toString()).contains("exportOrders");
    assertThat(diff.at("/causes/rows/0/change/bytes").asLong())
        .isPositive()
        .isEqualTo(-diff.at("/causes/rows/1/change/bytes").asLong());
  }

  @Test
  void oneLeakInAHelperIsOneRowThatNamesItsCallers() throws Exception {
    JsonNode rows =
        check(shop.with(), shop.with("export-leak", "archive-leak"), "regression", "Shop.compress")
            .at("/causes/rows");
    assertThat(rows).hasSize(1);
    assertThat(rows.at("/0/callers").findValuesAsText("name"))
        .containsExactlyInAnyOrder("Shop.exportOrders", "Shop.archiveOrders");
  }

  @Test
  void aRenamedMethodHasMoved() throws Exception {
    Path renamed = Shop.compileWithRename(scratch, "auditTrail", "writeJournal").with("audit");
    JsonNode moved =
        check(shop.with("audit"), renamed, "no-change", "Shop.writeJournal").at("/moved/rows/0");
    assertThat(moved.get("from").toString()).contains("auditTrail");
    assertThat(moved.get("unfreedBytes").asLong()).isEqualTo(Shop.AUDIT_BYTES);
  }

  @Test
  void aLeakReachedThroughReflectionHasMoved() throws Exception {
    check(
        shop.with("export-leak"),
        shop.with("export-leak", "reflection"),
        "no-change",
        "Shop.dispatch");
  }

  @Test
  void theRenameOptionMatchesWhatAlsoChangedInSize() throws Exception {
    Path smaller =
        Shop.compileWithRename(scratch, "auditTrail", "writeJournal")
            .record("nativemem", Shop.REQUESTS / 2, "audit");
    assertThat(Cli.run("diff", "--check", shop.with("audit"), smaller).exitCode()).isEqualTo(3);
    assertThat(verdict(shop.with("audit"), smaller, "--rename", "auditTrail=writeJournal"))
        .isEqualTo("no-change");
  }

  @Test
  void filtersAndSuppressionsApplyToBothSides() throws Exception {
    Path accepted = Files.writeString(scratch.resolve("accepted.supp"), "leak:auditTrail\n");
    assertThat(verdict(shop.with(), shop.with("audit"), "--suppress", accepted))
        .isEqualTo("no-change");
    assertThat(verdict(shop.with("audit"), shop.with(), "--exclude", "auditTrail"))
        .isEqualTo("no-change");
  }

  @Test
  void thresholdsSetWhatCounts() throws Exception {
    assertThat(verdict(shop.with(), shop.with("audit"), "--min-bytes", "2m"))
        .isEqualTo("no-change");
    assertThat(
            verdict(
                shop.with(),
                shop.with("churn"),
                "--fail-on",
                "allocated",
                "--min-percent",
                "90",
                "--min-bytes",
                "20m"))
        .isEqualTo("no-change");
  }

  @Test
  void scalingPerOperationLeavesMemorySetUpOnceAlone() throws Exception {
    Path longer = shop.record("nativemem", 2 * Shop.REQUESTS);
    Object[] onRequests = {
      "--fail-on", "unfreed,allocated", "--exclude", "sendBatch", "--operations", "40,80"
    };
    assertThat(verdict(shop.with(), longer, "--fail-on", "allocated", "--exclude", "sendBatch"))
        .isEqualTo("regression");
    assertThat(verdict(ArrayUtils.addAll(onRequests, shop.with(), longer))).isEqualTo("no-change");
  }

  @Test
  void severalRunsGiveMediansAndANoiseFloor() throws Exception {
    Path plain = shop.with();
    Path leaky = shop.with("audit");
    assertThat(verdict("-b", plain, plain, plain, "-c", plain, leaky, plain))
        .isEqualTo("no-change");
    assertThat(verdict("-b", plain, plain, "-c", leaky, "-c", leaky)).isEqualTo("regression");

    JsonNode noisy = Cli.jsonOf("diff", "-b", plain, leaky, plain, "-c", leaky, leaky, leaky);
    assertThat(noisy.get("verdict").asText()).isEqualTo("no-change");
    assertThat(noisy.at("/doubtful/rows/0/change/standing").asText())
        .isEqualTo("within the spread of the runs");
    assertThat(noisy.at("/doubtful/rows/0/change/beforeSpread").asLong())
        .isEqualTo(Shop.AUDIT_BYTES);
  }

  @Test
  void samplingErrorIsNoChangeButALargerLeakStillShows() throws Exception {
    Path sampled = shop.record("nativemem=512k", Shop.REQUESTS);
    JsonNode diff = Cli.jsonOf("diff", "--check", shop.with(), sampled);
    assertThat(diff.get("warnings").findValuesAsText("code")).containsExactly("intervals-differ");
    assertThat(
            verdict(
                shop.record("nativemem=64k", Shop.REQUESTS),
                shop.record("nativemem=64k", Shop.REQUESTS, "export-leak")))
        .isEqualTo("regression");
  }

  @Test
  void withoutFreesOnlyAllocatedBytesCanPass() throws Exception {
    Path noFrees = shop.record("nativemem,nofree", Shop.REQUESTS, "export-leak");
    Cli run = Cli.run("diff", "--check", shop.with(), noFrees);
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(
            Cli.run("diff", "--check", "--fail-on", "allocated", shop.with(), noFrees).exitCode())
        .isZero();
    assertThat(run.firstLines(25))
        .contains("only allocated bytes are compared")
        .doesNotContain("| unfreed |");
    assertThat(Cli.run("diff", "--check", "--measure", "unfreed", shop.with(), noFrees).exitCode())
        .isEqualTo(1);
  }

  @Test
  void aDamagedRecordingNeverPasses() throws Exception {
    byte[] whole = Files.readAllBytes(shop.with());
    Path cut = Files.write(scratch.resolve("cut.jfr"), Arrays.copyOf(whole, whole.length - 100));
    Path padded =
        Files.write(scratch.resolve("padded.jfr"), Arrays.copyOf(whole, whole.length + 100));
    for (Path damaged : List.of(cut, padded)) {
      assertThat(Cli.run("diff", "--check", shop.with(), damaged).exitCode()).isEqualTo(1);
      assertThat(Cli.run("diff", "--check", damaged, shop.with()).exitCode()).isEqualTo(1);
      assertThat(verdict(shop.with(), damaged)).isEqualTo("inconclusive");
    }
  }

  private static String verdict(Object... arguments) {
    return Cli.jsonOf(ArrayUtils.addFirst(arguments, (Object) "diff")).get("verdict").asText();
  }

  private static JsonNode check(Path baseline, Path candidate, String verdict, String named) {
    Cli run = Cli.run("diff", "--check", baseline, candidate);
    assertThat(run.firstLines(25))
        .startsWith("# Native memory: " + verdict.replace('-', ' '))
        .contains(named);
    assertThat(run.exitCode()).isEqualTo(verdict.equals("regression") ? 3 : 0);
    return Cli.jsonOf("diff", baseline, candidate);
  }
}
