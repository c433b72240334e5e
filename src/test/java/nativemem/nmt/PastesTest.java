package nativemem.nmt;

import static nativemem.nmt.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import nativemem.Cli;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Parts of reports, and reports that an editor has been at: a saved paste and a second of each
 * kind.
 */
class PastesTest {
  private static final long KB = 1024;

  private static JsonNode pasted(String name) {
    return Cli.jsonOf(Samples.path("pasted/" + name + ".txt"));
  }

  private static String linesOf(String file, String regex) throws IOException {
    return Samples.text(file)
        .lines()
        .filter(line -> line.matches(regex))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  @Test
  void whatGrepTookAwayIsUnknown() throws IOException {
    JsonNode headings = pasted("headlines-only");
    JsonNode withMmap = Samples.json(linesOf("8/summary.txt", ".*committed.*"));

    assertThat(headings.at("/totals/committed/value").asLong()).isEqualTo(1180 * MIB);
    assertThat(withMmap.at("/leader/name").asText()).isEqualTo("Internal");
    for (JsonNode report : List.of(headings, withMmap)) {
      assertThat(Samples.warningCodes(report))
          .contains("nmt-headings-only")
          .doesNotContain("nmt-cut-off");
      for (String figure :
          List.of("/totals/malloc", "/totals/blocks", "/totals/mmapCommitted", "/leader/malloc")) {
        assertThat(report.at(figure + "/value").isNull()).as(figure).isTrue();
      }
    }
  }

  @Test
  void aCategoryWithoutItsDashKeepsItsFigures() throws IOException {
    JsonNode report = pasted("one-dash-lost");
    assertThat(Samples.category(report, "Internal").at("/committed/change").asLong())
        .isEqualTo(40_000 * KB);
    assertThat(Samples.category(report, "Internal").at("/blocks/value").asLong()).isEqualTo(700);
    assertThat(Samples.category(report, "Java Heap").at("/blocks/value").isNull()).isTrue();

    for (String file : List.of("8/summary.txt", "21/summary.diff.txt", "25/summary-B.txt")) {
      String clean = Samples.text(file);
      assertThat(Samples.json(clean.replaceAll("(?m)^-(?! *Java Heap)", " ")))
          .isEqualTo(Samples.json(clean));
    }
  }

  @Test
  void theLinesUnderALostHeadingGoToNoOtherCategory() {
    String text =
        Samples.report("Symbol", MIB, "Gadgets", 5 * MIB).replaceFirst("- +Gadgets", "Gadgets");
    JsonNode report = Samples.json(text);

    assertThat(Samples.warningCodes(report)).containsExactly("nmt-cut-off");
    assertThat(Samples.category(report, "Symbol").at("/malloc/value").asLong()).isEqualTo(MIB);
    JsonNode mapped =
        Samples.json(text.replaceFirst("malloc=(\\d+) #1", "mmap: reserved=$1, committed=$1"));
    assertThat(Samples.category(mapped, "Symbol").at("/malloc/value").isNull()).isTrue();
  }

  @Test
  void spacesOfAnyNumberAndEncodingAndEscapesChangeNothing() throws IOException {
    assertThat(pasted("total-two-spaces").get("warnings")).isEmpty();
    assertThat(pasted("total-two-spaces").at("/totals/committed/value").asLong())
        .isEqualTo(69_536 * KB);
    for (String name : List.of("gson-log", "nbsp-1252")) {
      assertThat(Cli.runWithInput(Files.readAllBytes(Samples.path("pasted/" + name + ".txt")), "-"))
          .isEqualTo(Samples.run(Samples.text("17/summary.txt"), "-"));
    }

    String clean = Samples.text("25/detail.diff.txt.gz");
    String perLine =
        clean
            .replace("=", "\\u003d")
            .replace("<", "\\u003c")
            .replaceAll("(?m)^(.*)$", "{\"msg\":\"$1\"}");
    for (byte[] bytes :
        List.of(
            clean
                .replace("committed", "\033[01;31m\033[Kcommitted\033[m\033[K")
                .getBytes(StandardCharsets.UTF_8),
            clean.replace(" ", "  ").getBytes(StandardCharsets.UTF_8),
            clean.replace(' ', '\u2007').replace('-', '\u2013').getBytes(StandardCharsets.UTF_8),
            clean.replace(' ', '\u00a0').getBytes(Charset.forName("windows-1252")),
            perLine.getBytes(StandardCharsets.UTF_8))) {
      assertThat(Cli.runWithInput(bytes, "-")).isEqualTo(Samples.run(clean, "-"));
    }
  }

  @Property(tries = 24, seed = "6")
  void wrappedLinesAreJoined(
      @ForAll @IntRange(min = 60, max = 132) int columns,
      @ForAll boolean atSpaces,
      @ForAll @IntRange(max = 3) int sample)
      throws IOException {
    String clean =
        Samples.text(
            List.of(
                    "8/detail.diff.txt.gz",
                    "17/detail-2.txt.gz",
                    "25/detail.diff.txt.gz",
                    "25/summary-B.txt")
                .get(sample));
    String wrapped =
        clean.replaceAll(
            atSpaces
                ? "(?m)(?=.{" + (columns + 1) + "})(.{0," + (columns - 1) + "}\\S) +"
                : "(.{" + columns + "})(?=.)",
            "$1\n");
    JsonNode read = Samples.json(wrapped);
    JsonNode truth = Samples.json(clean);

    for (String part : List.of("warnings", "reports", "mallocSites", "mmapSites")) {
      assertThat(read.get(part).toPrettyString().replace(" ", "").lines().toList())
          .isEqualTo(truth.get(part).toPrettyString().replace(" ", "").lines().toList());
    }
  }

  @Test
  void anExcerptLeadsWithItsLargestChange() throws IOException {
    assertThat(pasted("fragment-one-space").at("/leader/committed/change").asLong())
        .isEqualTo(380_000 * KB);
    assertThat(Cli.run(Samples.path("pasted/excerpt-no-lead.txt")).firstLines(3))
        .contains("+576 MiB committed** in `Other`, of +596 MiB");

    String quoted =
        linesOf("21/summary.diff.txt", "- +(Thread|Other|Class) .*").replaceAll("(?m)^- +", "> * ");
    assertThat(Samples.run(quoted, "-").firstLines(3)).contains("+48 MiB committed** in `Other`");
    assertThat(Samples.run(quoted, "-", "--format", "html").out())
        .contains("+48 MiB committed</strong> in <code>Other");
    assertThat(
            Samples.run(linesOf("25/summary.txt", "- +(Java Heap|Other|GC) .*"), "-").firstLines(3))
        .contains("**Largest shown outside the Java heap:** `Other`");
  }

  @Test
  void callSitesAloneAreAnExcerpt() {
    JsonNode site = pasted("sites-only").at("/mallocSites/rows/0");
    assertThat(site.at("/frames/0").asText()).isEqualTo("Unsafe_AllocateMemory");
    assertThat(site.at("/bytes/value").asLong()).isEqualTo(640 * MIB);
    assertThat(site.at("/bytes/change").asLong()).isEqualTo(96 * MIB);

    String two =
        """
        It is mostly these:
        [0x00007f0000001000] Arena::grow(unsigned long)+0x40
            (malloc=12KB type=Compiler #3)

        [0x00007f0000002000]JvmtiEnv::Allocate(long)+0x1c
        [0x00007f0000003000]
            (malloc=2048KB tag=Serviceability #9) (at peak)
        """;
    assertThat(Samples.run(two, "-").firstLines(3)).contains("`JvmtiEnv::Allocate`, with 2 MiB");
    assertThat(Samples.warningCodes(Samples.json(two))).containsExactly("nmt-cut-off");
  }

  @ParameterizedTest
  @CsvSource({"native-image, GraalVM", "openj9-javacore, OpenJ9"})
  void otherJvmsAreRefusedByName(String file, String name) throws IOException {
    String text = Samples.text("pasted/" + file + ".txt");
    for (String form : List.of(text, text.replaceAll("(?m)^", "app-1 | ").replace("\n", "\r\n"))) {
      Cli run = Samples.run(form, "-");
      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.err()).hasLineCount(1).contains(name);
    }
  }
}
