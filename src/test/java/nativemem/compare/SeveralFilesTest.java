package nativemem.compare;

import static nativemem.Synthetic.UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import nativemem.Cli;
import nativemem.Synthetic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several files on a side are repeats, or parts of one run. */
class SeveralFilesTest {
  private static final int MIB = 1 << 20;

  @TempDir Path scratch;
  private int forks;

  /** A test JVM that sets up a table, and loses so many blocks. */
  private Path fork(String test, int lost) throws IOException {
    String callers = " < com.acme." + test + "#roundTrip:4 < org.junit.platform.Node#execute:1";
    Synthetic run = new Synthetic(1000).startingAt(2000L * forks++);
    run.keep(0, 4 * MIB, UNSAFE + "com.acme.Codec#<clinit>:1 < org.junit.platform.Node#execute:1");
    for (int i = 0; i < 100; i++) {
      String stack = UNSAFE + "com.acme.Codec#unpack:8" + callers;
      run.hold(i, i + 1, 65_536, stack).hold(i, i + 1, 16, stack.replace("unpack", "check"));
      if (i < lost) {
        run.keep(i, 65_536, stack.replace(":8", ":9"));
      }
    }
    return Files.write(scratch.resolve(test + "-" + forks + ".jfr"), run.bytes());
  }

  @Test
  void forksAreAddedUpSoThatALeakInOneOfThemShows() throws IOException {
    Cli run =
        Cli.run(
            "diff",
            "--check",
            "-b",
            fork("A", 0),
            fork("B", 0),
            fork("C", 0),
            "-c",
            fork("A", 0),
            fork("B", 100),
            fork("C", 0));

    assertThat(run.exitCode()).isEqualTo(3);
    assertThat(run.out())
        .contains(
            "+6.25 MiB",
            "Baseline: one run of 3 processes, added up (`A-1.jfr` + `B-2.jfr` + `C-3.jfr`)");
  }

  @Test
  void anAddedForkSetsUpItsOwnTableAndPasses() throws IOException {
    JsonNode diff =
        Cli.jsonOf(
            "diff", "--check", "-b", fork("A", 0), "-c", fork("A", 0), fork("B", 0), fork("C", 0));

    assertThat(diff.get("verdict").asText()).isEqualTo("no-change");
    assertThat(diff.at("/owners/0/changes/0/bytes").asLong()).isEqualTo(8 * MIB);
  }

  @Test
  void repeatedForksAreSeveralRunsWithRanges() throws IOException {
    Cli run =
        Cli.run(
            "diff",
            "-b",
            fork("A", 0),
            fork("B", 0),
            "-c",
            fork("A", 32),
            fork("B", 0),
            fork("A", 64),
            fork("B", 0));

    assertThat(run.out())
        .contains(
            "3 MiB (2 MiB to 4 MiB)",
            "Candidate: 2 repeat runs",
            "(`A-3.jfr` + `B-4.jfr`, `A-5.jfr` + `B-6.jfr`)");
  }

  @Test
  void theLoopFilesOfOneProcessAreOneRun() throws IOException {
    Path folder = Path.of("testdata/recordings/straddle-loop");
    List<Object> arguments = new ArrayList<>(List.of("diff", "-b", folder, "-c"));
    try (Stream<Path> files = Files.list(folder)) {
      files.forEach(arguments::add);
    }
    JsonNode diff = Cli.jsonOf(arguments.toArray());

    assertThat(diff.get("verdict").asText()).isEqualTo("no-change");
    assertThat(diff.get("candidate")).isEqualTo(diff.get("baseline"));
  }

  @Test
  void nmtBesideAProfileIsSaidNotToBeJudged() throws IOException {
    Path nmt = Path.of("testdata/nmt/17/summary.txt");
    JsonNode diff = Cli.jsonOf("diff", "-b", fork("A", 0), nmt, "-c", fork("A", 0), nmt);

    assertThat(diff.get("warnings").findValuesAsText("code")).containsExactly("nmt-not-judged");
  }
}
