package nativemem.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import nativemem.Recorder;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The GitHub Action's scripts, against a stand-in {@code gh} that records what it is asked. */
class ActionTest {
  private static final String MARKER = "<!-- nativemem-report: memory -->";

  @TempDir Path scratch;

  /** A workflow's variables, with these names and values added. */
  private Map<String, Object> job(Object... more) throws IOException {
    Map<String, Object> variables = new HashMap<>();
    Path tool = scratch.resolve("tool");
    if (!Files.exists(tool)) {
      Shell.script(
          tool,
          "exec \"$JAVA\" -XX:TieredStopAtLevel=1 -cp \"$TOOL_CLASSES\" nativemem.cli.Main \"$@\"");
    }
    variables.put("NATIVEMEM_REPORT", tool);
    variables.put("JAVA", Recorder.JAVA);
    variables.put(
        "TOOL_CLASSES",
        Stream.of(System.getProperty("java.class.path").split(":"))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(":")));
    variables.put("PATH", scratch + ":" + System.getenv("PATH"));
    variables.put("RUNNER_TEMP", scratch);
    variables.put("GITHUB_STEP_SUMMARY", scratch.resolve("summary"));
    variables.put("GITHUB_OUTPUT", scratch.resolve("output"));
    variables.put("GITHUB_SERVER_URL", "https://example.com");
    variables.put("GITHUB_REPOSITORY", "team/app");
    for (int at = 0; at < more.length; at += 2) {
      variables.put((String) more[at], more[at + 1]);
    }
    return variables;
  }

  /** Runs bash in the workspace, where it must succeed. */
  private Shell inWorkspace(Map<String, Object> variables, String commands) throws Exception {
    Path workspace = Files.createDirectories(scratch.resolve("workspace"));
    Shell run =
        Shell.run(
            scratch,
            variables,
            "bash",
            "-ec",
            "project=$PWD; cd \"$0\"; git() { command git -c user.name=a -c user.email=a@example.com \"$@\"; }; "
                + commands,
            workspace);
    assertThat(run.exitCode()).as(run.out() + run.err()).isZero();
    return run;
  }

  private String output(String name) throws IOException {
    return Files.readAllLines(scratch.resolve("output")).stream()
        .filter(line -> line.startsWith(name + "="))
        .reduce((first, last) -> last)
        .orElseThrow()
        .substring(name.length() + 1);
  }

  @Test
  void comparesLinksAnnotatesAndTreatsInputsAsText() throws Exception {
    Path odd = Files.createDirectory(scratch.resolve("a b $(touch ran)"));
    Files.copy(TestData.recording("service-base-1"), odd.resolve("base-1.gz"));
    Shell run =
        inWorkspace(
            job(
                "BASELINE",
                odd + "/base-*.gz\n",
                "CANDIDATE",
                TestData.recording("service-candidate").toAbsolutePath(),
                "OPTIONS",
                "--min-bytes=1m\n--exclude=$(touch ran) x"),
            "mkdir a,b; touch a,b/Service.java; git init -q; git add .; git commit -qm a; \"$project/action/compare\"");

    assertThat(output("verdict")).isEqualTo("regression");
    assertThat(scratch.resolve("summary"))
        .content(StandardCharsets.UTF_8)
        .contains("auditTrail", "from 1 MiB", "base-1.gz");
    assertThat(Path.of(output("reports"), "report.json"))
        .content()
        .containsPattern("https://example.com/team/app/blob/\\p{XDigit}{40}/.*Service.java#L10");
    assertThat(run.out())
        .startsWith("::warning file=a%2Cb/Service.java,line=10,")
        .contains("+5 MiB unfreed");
    assertThat(Path.of(output("reports"), "report.html")).isNotEmptyFile();
    assertThat(scratch.resolve("workspace/ran")).doesNotExist();
  }

  @Test
  void anUnreadableInputStillReplacesTheLastComment() throws Exception {
    Shell.script(scratch.resolve("tool"), "exit 1");
    inWorkspace(job("BASELINE", "a", "CANDIDATE", "b"), "\"$project/action/compare\"");
    assertThat(output("verdict")).isEqualTo("inconclusive");
    assertThat(output("unusable")).isEqualTo("true");
    assertThat(scratch.resolve("summary")).content().startsWith("# Native memory: inconclusive");
  }

  /** Main moves on after the branch is made. Each commit's file "work" says which it is. */
  private void mergeAPullRequest() throws Exception {
    inWorkspace(
        job(),
        """
   git init -q -b main; echo old >work; echo leak:a >rules; git add .; git commit -qm old
   git checkout -qb change; echo change >change; git add .; git commit -qm change
   git checkout -q main; echo new >work; git commit -qam new
   git checkout -q --detach; git merge -q --no-ff -m merge change
   """);
  }

  private String plan(String event) throws Exception {
    inWorkspace(
        job(
            "GITHUB_EVENT_NAME",
            event,
            "COMMAND",
            "make",
            "RUNS",
            1,
            "INTERVAL",
            "",
            "OPTIONS",
            "--suppress\nrules",
            "JAVA_HOME",
            System.getProperty("java.home")),
        "GITHUB_SHA=$(git rev-parse HEAD) \"$project/action/plan\"");
    return output("key");
  }

  @Test
  void aPullRequestLooksForWhatAPushOfItsFirstParentKept() throws Exception {
    mergeAPullRequest();
    String key = plan("pull_request");
    assertThat(output("parent")).isEqualTo(inWorkspace(job(), "git rev-parse main").out().strip());

    inWorkspace(job(), "git checkout -q main");
    assertThat(plan("push")).isEqualTo(key);
    assertThat(output("parent")).isEmpty();
    inWorkspace(job(), "echo leak:b >>rules");
    assertThat(plan("push")).isNotEqualTo(key);
  }

  /** Runs the record step, with a tool that runs the command and writes down what it is to save. */
  private Shell record(String command) throws Exception {
    Shell.script(
        scratch.resolve("tool"),
        """
   if [ "$1" = record ]; then shift 5; "$@"; exit 3; fi
   echo "$2" >"$4"
   """);
    return inWorkspace(
        job(
            "COMMAND",
            command,
            "RUNS",
            1,
            "PROFILES",
            scratch.resolve("profiles"),
            "OPTIONS",
            "--min-bytes=1m\n--exclude\na b",
            "JAVA_HOME",
            "own",
            "JAVA_HOME_17_X64",
            "other"),
        "PARENT=$(git rev-parse main) \"$project/action/record\"");
  }

  @Test
  void theBaselineIsRecordedOnlyIfTheCacheHasNone() throws Exception {
    mergeAPullRequest();
    String command = "echo ran $JAVA_HOME $(cat work) $(ls)";
    assertThat(record(command).out().lines().filter(line -> line.startsWith("ran")))
        .containsExactly("ran own new rules work", "ran own new change rules work");
    assertThat(output("new-baseline")).isEqualTo("true");
    assertThat(scratch.resolve("profiles/baseline/baseline-1.nativemem"))
        .hasContent("--exclude=a b");

    inWorkspace(job(), "rm -r ../profiles/candidate");
    assertThat(record(command).out()).isEqualTo("ran own new change rules work\n");
  }

  @Test
  void aCommandThatFailsLeavesNoProfileToPassOn() throws Exception {
    mergeAPullRequest();
    assertThat(record("test ! -e change").out()).contains("::error::", "the pull request");
    assertThat(scratch.resolve("profiles/candidate")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"abc, true", "moved-on, false"})
  void aForksReportGoesToThePullRequestWithThatCommit(String sha, boolean posted) throws Exception {
    standInForGh("");
    Shell run =
        Shell.run(
            scratch,
            job(
                "NAME",
                "memory",
                "RUN_ID",
                5,
                "RUN_URL",
                "run-url",
                "HEAD_OWNER",
                "ann",
                "HEAD_BRANCH",
                "$(touch ran)",
                "HEAD_SHA",
                sha,
                "WRITE_EXIT",
                0),
            "action/fork/comment");
    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(Files.exists(scratch.resolve("writes"))).isEqualTo(posted);
    if (posted) {
      assertThat(scratch.resolve("writes"))
          .hasContent("example.com POST repos/team/app/issues/34/comments");
      assertThat(scratch.resolve("body"))
          .content()
          .startsWith(MARKER)
          .contains("author controls", "The report");
    }
  }

  @Test
  void postsAFirstCommentEvenIfSomeonePastedTheMarker() throws Exception {
    comment("7\tsomeone\t" + MARKER + "\n8\tgithub-actions[bot]\tAnother tool\n", 0);
    assertThat(scratch.resolve("writes"))
        .hasContent("example.com POST repos/team/app/issues/12/comments");
    assertThat(scratch.resolve("body"))
        .content()
        .startsWith(MARKER + "\nThe report\n")
        .contains("(artifact-url)");
  }

  @Test
  void updatesItsOwnComment() throws Exception {
    comment("7\tsomeone\tHello\n9\tgithub-actions[bot]\t" + MARKER + "\n", 0);
    assertThat(scratch.resolve("writes"))
        .hasContent("example.com PATCH repos/team/app/issues/comments/9");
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

  private void standInForGh(String existingComments) throws IOException {
    Files.writeString(scratch.resolve("comments"), existingComments);
    Files.writeString(scratch.resolve("comment.md"), "The report\n");
    Shell.script(
        scratch.resolve("gh"),
        """
        cd "$RUNNER_TEMP"
        case "$2 $3" in
          user*) exit 1 ;;
          download*) cp comment.md "$9" ;;
          --paginate*) cat comments ;;
          "--method GET") printf '34\\tabc\\n' ;;
          --method*) echo "$GH_HOST $3 $4" >>writes; cp "${6#body=@}" body; exit "$WRITE_EXIT" ;;
        esac
        """);
  }

  private Shell comment(String existingComments, int writeExitCode) throws Exception {
    standInForGh(existingComments);
    Shell run =
        Shell.run(
            scratch,
            job(
                "WRITE_EXIT",
                writeExitCode,
                "NAME",
                "memory",
                "REPORTS",
                scratch,
                "PULL_REQUEST",
                12,
                "ARTIFACT_URL",
                "artifact-url"),
            "action/comment");
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run;
  }
}
