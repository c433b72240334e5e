package nativemem.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import nativemem.Report;
import nativemem.Synthetic;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Threads are listed by the name that their program gave them, with pools grouped. */
class ThreadsTest {
  @Test
  void aPoolIsOneRow() {
    JsonNode pool =
        row(Report.of(TestData.recording("shapes"), "--include=Shapes.grow"), "pool-*-thread-*");

    assertThat(pool.get("names").asInt()).isEqualTo(3);
    assertThat(pool.at("/unfreed/bytes").asLong()).isBetween(4_000_000L, 4_010_000L);
  }

  @Test
  void theTwoCompilersStayApart(@TempDir Path scratch) throws IOException {
    Synthetic recording = new Synthetic(10);
    for (String name : List.of("C1 CompilerThread0", "C2 CompilerThread0", "C2 CompilerThread1")) {
      recording.on(name).keep(1, 100, "app!f");
    }

    assertThat(
            Report.of(recording.writeIn(scratch))
                .json()
                .at("/threads/rows")
                .findValuesAsText("name"))
        .containsExactly("C2 CompilerThread*", "C1 CompilerThread0");
  }

  // When main returns, the launcher renames its thread, and the profiler records the last name.
  @Test
  void theMainThreadIsCalledMainEvenAfterItHasEnded() {
    Report report = Report.of(TestData.recording("steady"), "--thread=^main$");

    assertThat(report.unfreedBy("Steady.keep").bytes()).isEqualTo(3_000_000);
    assertThat(report.json().at("/threads/rows").findValuesAsText("name")).containsExactly("main");
  }

  private static JsonNode row(Report report, String name) {
    return report.rows("/threads/rows").stream()
        .filter(row -> row.get("name").asText().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
