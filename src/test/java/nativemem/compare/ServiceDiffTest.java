package nativemem.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import nativemem.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A recorded service whose candidate adds a 5 MiB leak, while JIT noise lowers its total. */
class ServiceDiffTest {
  private static final String BASELINE = "testdata/recordings/service-base-1.jfr.gz";
  private static final String CANDIDATE = "testdata/recordings/service-candidate.jfr.gz";
  private static final long PLANTED_BYTES = 5_242_880;

  @Test
  void theLeakIsTheOnlyCause() {
    Cli run = Cli.run("diff", "--check", "--format", "json", BASELINE, CANDIDATE);
    assertThat(run.exitCode()).isEqualTo(3);
    JsonNode rows = run.json().at("/causes/rows");
    assertThat(rows).hasSize(1);
    assertThat(rows.at("/0/path").findValuesAsText("name")).contains("Service.auditTrail");
    assertThat(rows.at("/0/change/bytes").asLong()).isEqualTo(PLANTED_BYTES);
  }

  @Test
  void reversedItIsAnImprovement() {
    assertThat(Cli.jsonOf("diff", "--check", CANDIDATE, BASELINE).get("verdict").asText())
        .isEqualTo("improvement");
  }

  @Test
  void theJvmDecidesOnlyWhenAskedTo() {
    assertThat(Cli.run("diff", "--check", "--fail-on", "allocated", CANDIDATE, BASELINE).exitCode())
        .isZero();
    Cli run =
        Cli.run(
            "diff",
            "--check",
            "--include-jvm",
            "--fail-on",
            "allocated",
            "--format",
            "json",
            CANDIDATE,
            BASELINE);
    assertThat(run.exitCode()).isEqualTo(3);
    assertThat(run.json().at("/causes/rows/0/owner").asText()).isEqualTo("jit");
  }

  @Test
  void collapsedStacksHaveAColumnForEachSide() {
    long before = 0;
    long after = 0;
    for (String line :
        Cli.run("diff", "--format", "collapsed", "--measure", "unfreed", BASELINE, CANDIDATE)
            .out()
            .lines()
            .toList()) {
      String[] words = line.split(" ", -1);
      if (line.contains("Service.auditTrail;") && line.contains("DirectByteBuffer.<init> ")) {
        before += Long.parseLong(words[words.length - 2]);
        after += Long.parseLong(words[words.length - 1]);
      }
    }
    assertThat(List.of(before, after)).containsExactly(0L, PLANTED_BYTES);
  }

  @Test
  void aTightBudgetKeepsTheCause() {
    String text =
        Cli.run(
                "diff",
                "--include-jvm",
                "--measure",
                "allocated",
                "--max-bytes",
                5000,
                BASELINE,
                CANDIDATE)
            .out();
    assertThat(text.getBytes(StandardCharsets.UTF_8).length).isLessThanOrEqualTo(5000);
    assertThat(text).contains("auditTrail", "To fit the size budget");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a",
        "a b -b c",
        "-b a",
        "- -",
        "a b --operations 1",
        "a b --operations 1,2 --per-second",
        "a b --min-percent -1",
        "a b --fail-on leaks",
        "a b --source-url javascript:alert(1)",
        "a b --source-url https://user:token@example.org/repo"
      })
  void wrongUsageIsOneLine(String arguments) {
    Cli run = Cli.run((Object[]) ("diff " + arguments).split(" ", -1));
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains("nativemem-report diff --help");
  }
}
