package nativemem.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import nativemem.Recorder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The GitHub Action's scripts, against a stand-in {@code gh} that records what it is asked. */
class ActionTest {
  private static final String MARKER = "<!-- nativemem-report: memory -->";

  @TempDir Path scratch;

  @Test
  void comparesWritesTheSummaryAndTreatsInputsAsText() throws Exception {
    Path odd = Files.createDirectory(scratch.resolve("a b $(touch ran)"));
    Files.copy(Path.of("testdata/recordings/service-base-1.jfr.gz"), odd.resolve("base-1.gz"));
    Files.copy(Path.of("testdata/recordings/service-base-1.jfr.gz"), odd.resolve("base-2.gz"));
    Path tool = Shell.script(scratch.resolve("tool"), "exec \"$JAVA\" nativemem.cli.Main \"$@\"");
    Map<String, Object> environment =
        Map.of(
            "NATIVEMEM_REPORT",
            tool,
            "JAVA",
            Recorder.JAVA,
            "CLASSPATH",
            System.getProperty("java.class.path"),
            "BASELINE",
            odd + "/base-*.gz\n",
            "CANDIDATE",
            "testdata/recordings/service-candidate.jfr.gz",
            "OPTIONS",
            "--min-bytes=1m\n--exclude=$(touch ran) x",
            "RUNNER_TEMP",
            scratch,
            "GITHUB_STEP_SUMMARY",
            scratch.resolve("summary"),
            "GITHUB_OUTPUT",
            scratch.resolve("output"));

    Shell run = Shell.run(scratch, environment, "action/compare");

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(scratch.resolve("summary"))
        .content(StandardCharsets.UTF_8)
        .contains("auditTrail", "from 1 MiB", "2 baseline runs");
    List<String> outputs = Files.readAllLines(scratch.resolve("output"));
    assertThat(outputs.get(0)).isEqualTo("verdict=regression");
    assertThat(Path.of(outputs.get(1).replace("reports=", ""), "report.html")).isNotEmptyFile();
    assertThat(Path.of("ran")).doesNotExist();
  }

  @Test
  void anUnreadableInputStillReplacesTheLastComment() throws Exception {
    Path tool = Shell.script(scratch.resolve("tool"), "exit 1");
    Shell run =
        Shell.run(
            scratch,
            Map.of(
                "NATIVEMEM_REPORT",
                tool,
                "BASELINE",
                "a",
                "CANDIDATE",
                "b",
                "RUNNER_TEMP",
                scratch,
                "GITHUB_STEP_SUMMARY",
                scratch.resolve("summary"),
                "GITHUB_OUTPUT",
                scratch.resolve("output")),
            "action/compare");
    assertThat(run.exitCode()).isZero();
    assertThat(scratch.resolve("output"))
        .content()
        .contains("verdict=inconclusive", "unusable=true");
    assertThat(scratch.resolve("summary")).content().startsWith("# Native memory: inconclusive");
  }

  @Test
  void postsAFirstCommentEvenIfSomeonePastedTheMarker() throws Exception {
    comment("7\tsomeone\t" + MARKER + "\n8\tgithub-actions[bot]\tAnother tool\n", 0);
    assertThat(scratch.resolve("writes")).hasContent("POST repos/team/app/issues/12/comments");
    assertThat(scratch.resolve("body"))
        .content()
        .startsWith(MARKER + "\nThe report\n")
        .contains("(artifact-url)");
  }

  @Test
  void updatesItsOwnComment() throws Exception {
    comment("7\tsomeone\tHello\n9\tgithub-actions[bot]\t" + MARKER + "\n", 0);
    assertThat(scratch.resolve("writes")).hasContent("PATCH repos/team/app/issues/comments/9");
  }

  @Test
  void withoutPermissionItPointsToTheSummary() throws Exception {
    assertThat(comment("", 1).out()).startsWith("::notice::").contains("job summary");
  }

  @ParameterizedTest
  @CsvSource({"no-change,0", "improvement,0", "regression,3", "inconclusive,1", "'',1"})
  void theGatePassesOnlyGoodVerdicts(String verdict, int exitCode) throws Exception {
    assertThat(Shell.run(scratch, Map.of("VERDICT", verdict), "action/gate").exitCode())
        .isEqualTo(exitCode);
  }

  private Shell comment(String existingComments, int writeExitCode) throws Exception {
    Files.writeString(scratch.resolve("comments"), existingComments);
    Files.writeString(scratch.resolve("comment.md"), "The report\n");
    Shell.script(
        scratch.resolve("gh"),
        """
        case $2 in
          user) exit 1 ;;
          --paginate) cat "$REPORTS/comments" ;;
          --method) echo "$3 $4" >>"$REPORTS/writes"; cp "${6#body=@}" "$REPORTS/body"; exit "$WRITE_EXIT" ;;
        esac
        """);
    Shell run =
        Shell.run(
            scratch,
            Map.of(
                "PATH",
                scratch + ":" + System.getenv("PATH"),
                "WRITE_EXIT",
                writeExitCode,
                "NAME",
                "memory",
                "REPORTS",
                scratch,
                "RUNNER_TEMP",
                scratch,
                "GITHUB_REPOSITORY",
                "team/app",
                "PULL_REQUEST",
                12,
                "ARTIFACT_URL",
                "artifact-url"),
            "action/comment");
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run;
  }
}
