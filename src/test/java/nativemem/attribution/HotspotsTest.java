package nativemem.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;
import nativemem.Cli;
import nativemem.Report;
import nativemem.Synthetic;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Self, total, caller and callee sizes, and the stacks that they come from. */
class HotspotsTest {
  @TempDir Path scratch;

  private Path recursive() throws IOException {
    return new Synthetic(10)
        .keep(1, 100, "app!leaf < app!walk < app!walk < app!walk < app!main")
        .keep(2, 20, "app!walk < app!walk < app!main")
        .hold(3, 4, 3, "app!leaf < app!main")
        .writeIn(scratch);
  }

  @Test
  void recursionIsCountedOnce() throws IOException {
    JsonNode tables = Report.of(recursive()).json().get("hotspots");

    assertThat(bytes(tables.at("/self/functions"))).isEqualTo(Map.of("leaf", 103L, "walk", 20L));
    assertThat(bytes(tables.at("/total/functions")))
        .isEqualTo(Map.of("main", 123L, "walk", 120L, "leaf", 103L));
    assertThat(edges(tables.get("self"), "leaf")).isEqualTo(Map.of("walk", 100L, "main", 3L));
    assertThat(edges(tables.get("total"), "walk")).isEqualTo(Map.of("walk", 120L, "leaf", 100L));
  }

  @ParameterizedTest
  @CsvSource({"allocated, 103", "unfreed, 100", "peak, 103"})
  void measureChoosesWhatIsCounted(String measure, long leafBytes) throws IOException {
    JsonNode tables = Report.of(recursive(), "--measure", measure).json().get("hotspots");

    assertThat(tables.get("measure").asText()).isEqualTo(measure);
    assertThat(bytes(tables.at("/self/functions"))).containsEntry("leaf", leafBytes);
  }

  @Test
  void theCommonPartOfTheStacksIsFolded() throws IOException {
    assertThat(Cli.run(recursive()).out())
        .contains(
            "Common call stack: `main` (`app`)\n",
            "| 81.3% | 100 B | 1 | `leaf` (`app`) ← `walk` ← `walk` ← `walk` |");
  }

  @Test
  void theCallTreeBranchesWhereTheStacksDo() throws IOException {
    List<JsonNode> lines = Report.of(recursive()).rows("/callTree");

    assertThat(
            lines.stream()
                .limit(2)
                .map(
                    line ->
                        line.get("depth")
                            + " "
                            + line.get("first").asText()
                            + " "
                            + line.get("bytes")))
        .containsExactly("0 main 123", "1 walk 120");
  }

  @Test
  void sizesAreGroupedUpToAndIncludingEachPowerOfTwo() throws IOException {
    Path file =
        new Synthetic(10)
            .keep(1, 1, "app!f")
            .keep(2, 513, "app!f")
            .keep(3, 1024, "app!f")
            .keep(4, 1025, "app!f")
            .writeIn(scratch);

    assertThat(
            Report.of(file).rows("/sizes").stream()
                .map(row -> row.get("upToBytes") + ":" + row.at("/allocated/bytes")))
        .containsExactly("1:1", "1024:1537", "2048:1025");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shapes", "c-program"})
  void rawFramesGiveThePlainSumsOfTheJdksReader(String name) throws IOException {
    Path file = TestData.unpacked(name, scratch);
    Map<String, Long> self = new HashMap<>();
    Map<String, Long> total = new HashMap<>();
    for (RecordedEvent event : RecordingFile.readAllEvents(file)) {
      if (event.getEventType().getName().equals("profiler.Malloc")) {
        List<RecordedMethod> methods =
            event.getStackTrace().getFrames().stream().map(RecordedFrame::getMethod).toList();
        self.merge(methods.get(0).getName(), event.getLong("size"), Long::sum);
        // Symbols of the JVM and of the C program: no overloads, and one library each.
        methods.stream()
            .filter(method -> method.getType().getName().matches("libjvm.so|cleak"))
            .map(RecordedMethod::getName)
            .filter(symbol -> !symbol.startsWith("operator new"))
            .distinct()
            .forEach(symbol -> total.merge(symbol, event.getLong("size"), Long::sum));
      }
    }

    JsonNode tables = Report.of(file, "--raw-frames").json().get("hotspots");

    assertThat(bytes(tables.at("/self/functions"))).isEqualTo(self);
    assertThat(bytes(tables.at("/total/functions"))).containsAllEntriesOf(total);
  }

  private static Map<String, Long> edges(JsonNode tables, String function) {
    return bytes(
        tables
            .get("edges")
            .valueStream()
            .filter(table -> table.at("/function/name").asText().equals(function))
            .findFirst()
            .orElseThrow()
            .get("functions"));
  }

  private static Map<String, Long> bytes(JsonNode ranking) {
    return ranking
        .get("rows")
        .valueStream()
        .collect(
            Collectors.toMap(
                row -> Report.names(row).get(0), row -> row.at("/size/bytes").asLong(), Long::sum));
  }
}
