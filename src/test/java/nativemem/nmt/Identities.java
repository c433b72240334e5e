package nativemem.nmt;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;

/** Holds a parsed report to a second, naive reader, and to the sums that NMT's figures obey. */
final class Identities {
  private static final Pattern LINE =
      Pattern.compile(
          "(?m)^(?:- +(.+) \\(|(Total): )reserved=(\\d+)([KMG]?)B?(?: [+-]\\w+)?, committed=(\\d+)");
  private static final Pattern SITE = Pattern.compile("(?m)^\\[0x\\p{XDigit}+\\].*\\n +\\(");

  private Identities() {}

  /** With {@code drift}, the bytes by which a running JVM may move while it reports. */
  static void check(String text, long drift) throws IOException {
    JsonNode json = Samples.json(text);
    assertThat(Samples.warningCodes(json))
        .isSubsetOf("nmt-coarse-scale", "nmt-symbol-tables", "nmt-undecidable");
    JsonNode report = json.get("reports").get(json.get("reports").size() - 1);
    JsonNode total = report.get("total");
    JsonNode categories = report.get("categories");

    long unit = 0;
    int lines = 0;
    for (Matcher line = LINE.matcher(text); line.find(); lines++) {
      unit = 1L << (10 * (line.group(4).isEmpty() ? 0 : "KMG".indexOf(line.group(4)) + 1));
      JsonNode parsed = line.group(2) != null ? total : categories.get(line.group(1));
      assertThat(parsed.get("reserved").asLong()).isEqualTo(Long.parseLong(line.group(3)) * unit);
      assertThat(parsed.get("committed").asLong()).isEqualTo(Long.parseLong(line.group(5)) * unit);
    }
    assertThat(categories).hasSize(lines - 1);
    List<CallSite> sites =
        TextParser.parse("", new StringReader(text), line -> {}).snapshots().get(0).sites();
    assertThat(sites == null ? 0 : sites.size()).isEqualTo(SITE.matcher(text).results().count());

    // Each term is rounded by itself, so sums over many categories are further off.
    Offset<Long> few = Offset.offset(drift + (unit == 1 ? 0 : 2 * unit));
    Offset<Long> many = Offset.offset(drift + (unit == 1 ? 0 : 5 * unit));
    for (String kind : List.of("Reserved", "Committed")) {
      String figure = kind.toLowerCase(Locale.ROOT);
      long sum = 0;
      for (JsonNode category : categories) {
        sum += category.get(figure).asLong();
        assertThat(
                sum(category, "malloc", "arena", "trackingOverhead", "mmap" + kind, "stack" + kind))
            .as("%s", category)
            .isCloseTo(category.get(figure).asLong(), few);
      }
      assertThat(sum).isCloseTo(total.get(figure).asLong(), many);
      assertThat(sum(total, "malloc", "mmap" + kind))
          .isCloseTo(total.get(figure).asLong(), report.get("derived").asBoolean() ? many : few);
    }
  }

  private static long sum(JsonNode figures, String... names) {
    return Stream.of(names).mapToLong(name -> figures.path(name).asLong()).sum();
  }
}
