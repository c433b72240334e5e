package nativemem.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import nativemem.RandomProgram;
import nativemem.Report;
import nativemem.profile.Measure;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** However few rows are shown, no byte is lost or counted twice. */
class SumPropertiesTest {
  @Property(seed = "3", tries = 30)
  void selfSizesSumToTheTotal(@ForAll long seed, @ForAll Measure measure, @ForAll boolean raw) {
    JsonNode report =
        RandomProgram.of(seed, 300)
            .run("--format=json", "--top=1000", "--measure", measure, "--raw-frames=" + raw)
            .json();
    long total = report.requiredAt("/totals/" + measure.id() + "/bytes").asLong();

    assertThat(sum(report.at("/hotspots/self/functions/rows"), "/size")).isEqualTo(total);
    assertThat(Report.list(report.at("/hotspots/total/functions/rows")))
        .allMatch(row -> row.at("/size/bytes").asLong() <= total);
  }

  @Property(seed = "4", tries = 30)
  void rowsPlusRemainderEqualTheHeadline(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 12) int top) {
    JsonNode report = RandomProgram.of(seed, 300).run("--format=json", "--top", top).json();

    assertThat(
            List.of(
                withRest(report.at("/hotspots/self/functions"), "/size"),
                withRest(report.at("/hotspots/stacks"), "/size"),
                withRest(report.at("/threads"), "/allocated"),
                sum(report.at("/sizes"), "/allocated"),
                sum(report.at("/owners"), "/totals/allocated"),
                report
                    .at("/hotspots/self/byOwner")
                    .valueStream()
                    .mapToLong(owner -> withRest(owner.get("functions"), "/size"))
                    .sum()))
        .containsOnly(report.at("/totals/allocated/bytes").asLong());
    assertThat(
            List.of(
                withRest(report.at("/sites/application"), "/totals/unfreed")
                    + withRest(report.at("/sites/others"), "/totals/unfreed"),
                withRest(report.at("/threads"), "/unfreed"),
                sum(report.at("/sizes"), "/unfreed"),
                sum(report.at("/owners"), "/totals/unfreed")))
        .containsOnly(report.at("/totals/unfreed/bytes").asLong());
    assertThat(
            List.of(
                withRest(report.at("/sites/atPeak"), "/totals/peak"),
                sum(report.at("/owners"), "/totals/peak")))
        .containsOnly(report.at("/totals/peak/bytes").asLong());
  }

  @Property(seed = "5", tries = 20)
  void whatFiltersKeepPlusWhatTheyLeaveOutIsTheWhole(
      @ForAll long seed, @ForAll @IntRange(max = 299) int from) {
    RandomProgram program = RandomProgram.of(seed, 300);
    JsonNode whole = program.run("--format=json").json();
    JsonNode part =
        program
            .run(
                "--format=json",
                "--exclude=^b$",
                "--include=app",
                "--thread=[AB]",
                "--from=" + from + "ms")
            .json();

    for (String measure : List.of("/allocated", "/unfreed")) {
      assertThat(
              part.at("/totals" + measure + "/bytes").asLong() + sum(part.at("/leftOut"), measure))
          .isEqualTo(whole.at("/totals" + measure + "/bytes").asLong());
    }
  }

  private static long withRest(JsonNode ranking, String size) {
    return sum(ranking.get("rows"), size) + ranking.at("/rest" + size + "/bytes").asLong();
  }

  private static long sum(JsonNode rows, String size) {
    return Report.list(rows).stream()
        .mapToLong(row -> row.requiredAt(size + "/bytes").asLong())
        .sum();
  }
}
