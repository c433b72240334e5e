package nativemem.compare;

import static nativemem.Synthetic.HOOK;
import static nativemem.Synthetic.UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import nativemem.Cli;
import nativemem.Report;
import nativemem.Synthetic;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each rule of docs/pull-requests.md, on both sides of its line. */
class RulesTest {
  private static final int MIB = 1 << 20;
  private static final String MAIN = " < com.acme.App#main:3";
  private static final String JOB = UNSAFE + "com.acme.Jobs#run:5" + MAIN;
  private static final String PING = UNSAFE + "com.acme.Api#ping:7" + MAIN;
  private static final String DEFLATER =
      HOOK + "libz.so!deflateInit2_ < java.util.zip.Deflater#<init>:1 < com.acme.Zip#pack:8" + MAIN;
  private static final String DIRECT =
      UNSAFE + "java.nio.DirectByteBuffer#<init>:1 < com.acme.Io#read:4" + MAIN;
  private static final String RUNNER = " < org.junit.platform.Node#execute:1";

  @TempDir Path scratch;

  /** A second of steady work that frees what it allocates. */
  private static Synthetic service(int requests) {
    Synthetic run = new Synthetic(1000);
    for (int i = 0; i < requests; i++) {
      run.hold(990L * i / requests, 990L * i / requests + 1, 64, PING);
    }
    return run;
  }

  private static Synthetic leaking(Synthetic run, int blocks, int size, String stack) {
    for (int i = 0; i < blocks; i++) {
      run.keep(990L * i / blocks, size, stack);
    }
    return run;
  }

  @Test
  void manySmallBlocksCountUnlessTheSizeIsRaised() throws IOException {
    assertThat(verdict(service(100), leaking(service(100), 500, 16, JOB))).isEqualTo("regression");
    assertThat(verdict(service(100), leaking(service(100), 50, 16, JOB))).isEqualTo("no-change");
    assertThat(verdict(service(100), leaking(service(100), 500, 16, JOB), "--min-bytes", "1m"))
        .isEqualTo("no-change");
  }

  @Test
  void aLeakOnTheLineAfterAPoolIsNamedByItsOwnLine() throws IOException {
    Synthetic baseline = service(100).keep(0, 500L * MIB, JOB);
    Synthetic candidate = service(100).keep(0, 500L * MIB, JOB.replace(":5", ":6"));
    JsonNode cause =
        diff(baseline, leaking(candidate, 8, MIB, JOB.replace(":5", ":9"))).at("/causes/rows/0");

    assertThat(cause.at("/change/bytes").asLong()).isEqualTo(8 * MIB);
    assertThat(cause.get("path").findValuesAsText("line")).contains("9").doesNotContain("6");
  }

  @Test
  void aCacheThatForgetsSomeEvictions() throws IOException {
    JsonNode cause = diff(cache(Integer.MAX_VALUE), cache(25)).at("/causes/rows/0");

    assertThat(cause.at("/change/after/blocks").asLong()).isEqualTo(20);
    assertThat(cause.at("/change/bytes").asLong()).isEqualTo(20 * 16_384);
  }

  /** Its entries live for half the run, so age alone cannot tell the lost ones. */
  private static Synthetic cache(int forgetsOneIn) {
    Synthetic run = new Synthetic(1000);
    for (int i = 0; i < 1000; i++) {
      if (i >= 500 || i % forgetsOneIn == forgetsOneIn - 2) {
        run.keep(i, 16_384, JOB);
      } else {
        run.hold(i, i + 500, 16_384, JOB);
      }
    }
    return run;
  }

  @Test
  void aLeakOnBothSidesIsMentionedAndFollowsTheWork() throws IOException {
    JsonNode moreWork =
        diff(leaking(service(100), 100, 65_536, JOB), leaking(service(300), 300, 65_536, JOB));

    assertThat(moreWork.get("verdict").asText()).isEqualTo("no-change");
    assertThat(Report.names(moreWork.at("/sharedLeaks/rows/0"))).contains("Jobs.run");
    assertThat(
            verdict(
                leaking(service(100), 100, 65_536, JOB), leaking(service(100), 300, 65_536, JOB)))
        .isEqualTo("regression");
  }

  @Test
  void aResourceLeftToTheCollectorIsARegressionOnlyIfItIsNew() throws IOException {
    JsonNode diff = diff(released(DEFLATER, "main", 1), released(DEFLATER, "Common-Cleaner", 100));

    assertThat(diff.at("/causes/rows").findValuesAsText("kind")).containsExactly("never-closed");
    assertThat(
            verdict(
                released(DEFLATER, "Common-Cleaner", 10),
                released(DEFLATER, "Common-Cleaner", 400)))
        .isEqualTo("no-change");
  }

  @Test
  void whatTheCollectorFreesIsNoPartOfThePeak() throws IOException {
    for (String stack : List.of(DIRECT, JOB)) {
      JsonNode diff =
          diff(released(stack, "Reference Handler", 10), released(stack, "Reference Handler", 400));

      assertThat(diff.get("verdict").asText()).isEqualTo("no-change");
      assertThat(diff.at("/owners/0/changes/1/after/bytes").asLong()).isEqualTo(64);
    }
  }

  @Test
  void buffersAreNotLostBecauseTheCollectorNeverCame() throws IOException {
    JsonNode diff =
        diff(released(DIRECT, "Reference Handler", 100), leaking(service(100), 200, MIB, DIRECT));

    assertThat(diff.get("verdict").asText()).isEqualTo("no-change");
    assertThat(diff.at("/doubtful/rows/0/change/standing").asText())
        .isEqualTo("waits for the garbage collector");
  }

  @Test
  void garbageAtTheBaselinesEndHidesNoKeptBuffers() throws IOException {
    JsonNode diff = diff(keepingBuffers(0, 300), keepingBuffers(20, 50));

    assertThat(diff.get("verdict").asText()).isEqualTo("regression");
  }

  @Test
  void buffersThatBothSidesKeepMustDifferByMoreThanTheCollectorsTiming() throws IOException {
    assertThat(
            diff(keepingBuffers(20, 50), keepingBuffers(60, 50))
                .at("/doubtful/rows/0/change/standing")
                .asText())
        .isEqualTo("too few runs to tell");
    assertThat(diff(keepingBuffers(20, 50), keepingBuffers(100, 50)).get("verdict").asText())
        .isEqualTo("regression");
  }

  /** 1,000 buffers that are collected, some that are kept, and some that are garbage at the end. */
  private static Synthetic keepingBuffers(int kept, int garbage) {
    Synthetic run = service(100);
    for (int i = 0; i < 1000; i++) {
      run.on("main").malloc(i * 9 / 10, 1_000_000L + i, 65_536, DIRECT);
      run.on("Reference Handler").free((i * 9 / 1000 + 1) * 100L, 1_000_000L + i);
    }
    run.on("main");
    for (int i = 0; i < kept + garbage; i++) {
      run.keep(i < kept ? 700L * i / kept : 950, 65_536, DIRECT);
    }
    return run;
  }

  /** 200 blocks, which this thread frees at every multiple of so many milliseconds. */
  private static Synthetic released(String stack, String thread, int every) {
    Synthetic run = service(100);
    for (int i = 0; i < 200; i++) {
      run.on("main").malloc(4L * i, 4096L + i, MIB, stack);
      run.on(thread).free((4L * i / every + 1) * every, 4096L + i);
    }
    return run;
  }

  @Test
  void aBriefMeetingOfThreadsTakesSeveralRunsToTell() throws IOException {
    Path two = jobs(2, 3).writeIn(scratch);
    Path three = jobs(3, 3).writeIn(scratch);
    Cli once = Cli.run("diff", "--check", two, three);

    assertThat(once.exitCode()).isZero();
    assertThat(once.firstLines(5)).contains("The peak rose by 8 MiB", "too few runs");
    assertThat(
            Cli.run("diff", "--check", "-b", two, two, two, "-c", three, three, three).exitCode())
        .isEqualTo(3);
    assertThat(verdict(jobs(2, 300), jobs(3, 300))).as("sustained").isEqualTo("regression");
    assertThat(diff(jobs(1, 3), jobs(8, 3)).at("/causes/rows/0/change/bytes").asLong())
        .isEqualTo(56 * MIB);
  }

  /** Eight jobs on their own threads, of which so many run at once and for so long. */
  private static Synthetic jobs(int atOnce, int millis) {
    Synthetic run = new Synthetic(1000);
    for (int job = 0; job < 8; job++) {
      long start = job < atOnce ? 0 : 500 + 10L * job;
      run.on("t" + job)
          .hold(start, start + (job < atOnce ? millis : 3), 8 * MIB, JOB.replace(MAIN, ""));
    }
    return run;
  }

  @Test
  void aNewTestMayUseMemoryButNotLeakIt() throws IOException {
    String old = UNSAFE + "com.acme.Jobs#run:5 < com.acme.JobsTest#small:4" + RUNNER;
    String added = old.replace("small", "large");
    Synthetic baseline = new Synthetic(1000).hold(1, 2, MIB, old);

    assertThat(
            verdict(baseline, new Synthetic(1000).hold(1, 2, MIB, old).hold(3, 4, 64 * MIB, added)))
        .isEqualTo("no-change");
    assertThat(verdict(baseline, new Synthetic(1000).hold(1, 2, 64 * MIB, old)))
        .isEqualTo("regression");
    assertThat(verdict(baseline, leaking(new Synthetic(1000).hold(1, 2, MIB, old), 50, MIB, added)))
        .isEqualTo("regression");
  }

  @Test
  void aLibrarysOwnThreadMayBeCutOffAmidAJob() throws IOException {
    String flush =
        HOOK
            + "librocksdbjni.so!rocksdb::WritableFileWriter::Append < librocksdbjni.so!rocksdb::FlushJob::Run";
    Synthetic finished = service(100).hold(100, 110, MIB, flush).hold(500, 510, MIB, flush);
    Synthetic cutOff = service(100).hold(100, 110, MIB, flush).keep(500, MIB, flush);

    assertThat(verdict(finished, cutOff)).isEqualTo("no-change");
  }

  @Test
  void aLeakIsNamedBeforeThePoolThatItPins() throws IOException {
    String memtable =
        HOOK
            + "librocksdbjni.so!rocksdb::MemTable::Add < org.rocksdb.RocksDB#put:1 < com.acme.Db#put:2"
            + MAIN;
    Synthetic candidate = leaking(leaking(service(100), 100, MIB, memtable), 100, 10_000, JOB);

    assertThat(
            diff(service(100).keep(0, MIB, memtable), candidate)
                .at("/causes/rows")
                .findValuesAsText("kind"))
        .containsExactly("leak", "pool");
    assertThat(
            verdict(
                service(100).keep(0, 60 * MIB, memtable),
                leaking(service(100), 100, MIB, memtable),
                "--fail-on",
                "unfreed"))
        .isEqualTo("no-change");
  }

  @Test
  void threadsCountByTheirNumber() throws IOException {
    String start =
        HOOK
            + "libjvm.so!JVM_StartThread < java.lang.Thread#start0 < java.lang.Thread#start:1 < com.acme.Mail#send:3"
            + MAIN;
    JsonNode cause =
        diff(leaking(service(100), 4, 2000, start), leaking(service(100), 34, 2000, start))
            .at("/causes/rows/0");

    assertThat(cause.get("kind").asText()).isEqualTo("thread-leak");
    assertThat(cause.get("objects").asInt()).isEqualTo(30);
    assertThat(
            verdict(leaking(service(100), 4, 2000, start), leaking(service(100), 12, 2000, start)))
        .isEqualTo("no-change");
  }

  @Test
  void aSampledRunThatDidNextToNothingIsNoYardstick() throws IOException {
    assertThat(verdict(sampled(8, 0, 2), sampled(480, 20, 3))).isEqualTo("no-change");
    assertThat(verdict(sampled(480, 0, 2), sampled(480, 20, 2)))
        .as("a leak")
        .isEqualTo("regression");
    assertThat(verdict(sampled(480, 0, 2), sampled(480, 0, 3)))
        .as("a peak")
        .isEqualTo("regression");
    assertThat(verdict(sampled(160, 0, 2), sampled(480, 20, 2)))
        .as("a leak in faster code")
        .isEqualTo("regression");
  }

  private static Synthetic sampled(int requests, int leaked, int jobs) {
    Synthetic run = jobs(jobs, 300).setting("nativemem", 100_003).on("main");
    for (int i = 0; i < requests; i++) {
      run.hold(990L * i / requests, 990L * i / requests + 1, 64, PING);
    }
    return leaking(run, leaked, 4000, UNSAFE + "com.acme.Audit#log:2" + MAIN);
  }

  @Test
  void moreClassLoadersFromTheSameCodeCountOnceTheyOutliveACollection() throws IOException {
    String load =
        HOOK
            + "libjvm.so!ClassLoaderDataGraph::add < java.lang.Class#forName0 < com.acme.Rules#load:3"
            + MAIN;
    Synthetic few = leaking(service(100), 30, 2000, load);
    Synthetic many = leaking(service(100), 300, 2000, load);
    assertThat(verdict(few, many)).isEqualTo("no-change");
    assertThat(verdict(service(100), many)).isEqualTo("regression");

    many.hold(900, 901, 100, HOOK + "libjvm.so!G1FullCollector::collect");
    assertThat(verdict(few, many)).isEqualTo("regression");
  }

  @Test
  void oneLateFreeDoesNotMakeTheSameGrowthAChange() throws IOException {
    Synthetic withFree = leaking(service(100), 200, 100_000, JOB).hold(0, 900, 100_000, JOB);

    assertThat(verdict(withFree, leaking(service(100), 200, 100_000, JOB))).isEqualTo("no-change");
  }

  @Test
  void keepingWhatWasOnlyLeftToTheCollectorIsARegression() throws IOException {
    assertThat(verdict(unclosed(Integer.MAX_VALUE), unclosed(8))).isEqualTo("regression");
    assertThat(verdict(unclosed(8), unclosed(8))).isEqualTo("no-change");
  }

  private static Synthetic unclosed(int keepsOneIn) {
    Synthetic run = new Synthetic(1000);
    for (int block = 0; block < 990; block++) {
      run.on("main").malloc(block, block + 1, 65_536, DEFLATER);
      if (block % keepsOneIn != keepsOneIn - 1) {
        run.on("Common-Cleaner").free((block / 50 + 1) * 50L - 1, block + 1);
      }
    }
    return run;
  }

  @Test
  void loadersThatAreNoLongerClosedCountByTheirJars() throws IOException {
    String caller = " < java.lang.ClassLoader#loadClass:525 < com.acme.Rules#load:3" + MAIN;
    String loader = HOOK + "libjvm.so!ClassLoaderDataGraph::add" + caller;
    String jar =
        HOOK
            + "libz.so!inflateInit2_ < java.util.zip.Inflater#<init>:1 < java.net.URLClassLoader#findClass:1"
            + caller;
    Path closed = leaking(service(100), 100, 2000, loader).writeIn(scratch);
    Path open =
        leaking(leaking(service(100), 100, 2000, loader), 100, 40_960, jar).writeIn(scratch);

    assertThat(Cli.run("diff", closed, open).firstLines(3))
        .contains(
            "**Regression:** +3.91 MiB in the jars of class loaders that are no longer closed");
    assertThat(Cli.run("diff", open, open).firstLines(3)).contains("**No change:**");
  }

  @Test
  void halfAsMuchSetUpAgainIsChanceOnlyAmongThreads() throws IOException {
    for (String stack : List.of(JOB, JOB.replace(MAIN, ""))) {
      Synthetic four = service(100);
      Synthetic six = service(100);
      IntStream.range(0, 4).forEach(context -> four.keep(1, MIB, stack));
      IntStream.range(0, 6).forEach(context -> six.keep(1, MIB, stack));

      assertThat(verdict(four, six)).isEqualTo(stack.endsWith(MAIN) ? "regression" : "no-change");
    }
  }

  @Test
  void aBlindSpotBlocksAPassButNotARegression() throws IOException {
    Synthetic blind =
        service(100).library("/lib/libjemalloc.so.2").library("/app/librocksdbjni.so");

    assertThat(verdict(service(100), blind)).isEqualTo("inconclusive");
    assertThat(verdict(service(100), leaking(blind, 100, MIB, JOB))).isEqualTo("regression");
  }

  /**
   * Whatever else changes around them, the causes are the planted leaks, each with its own bytes.
   */
  @Test
  void everyCauseHasTheBytesOfItsPath() throws IOException {
    for (int seed = 0; seed < 15; seed++) {
      Random random = new Random(seed);
      Synthetic baseline = service(100);
      Synthetic candidate = service(100);
      Map<String, Long> planted = new HashMap<>();
      for (int site = 0; site < 12; site++) {
        String stack = UNSAFE + "com.acme.Site" + site + "#work:1" + MAIN;
        long table = (1L + random.nextInt(400)) * MIB;
        baseline.keep(0, table, stack);
        candidate
            .keep(0, table, stack)
            .hold(990, 995, 1 + random.nextInt(MIB), stack.replace(":1", ":2"));
        if (random.nextInt(3) == 0) {
          int blocks = 30 + random.nextInt(100);
          int size = 10_000 + random.nextInt(50_000);
          leaking(candidate, blocks, size, stack.replace(":1", ":3"));
          planted.put("Site" + site + ".work", (long) blocks * size);
        }
      }
      Map<String, Long> found = new HashMap<>();
      for (JsonNode cause : diff(baseline, candidate).at("/causes/rows")) {
        List<String> names = Report.names(cause);
        found.put(names.get(names.size() - 2), cause.at("/change/bytes").asLong());
      }
      assertThat(found).as("seed " + seed).isEqualTo(planted);
    }
  }

  private String verdict(Synthetic baseline, Synthetic candidate, Object... options)
      throws IOException {
    return diff(baseline, candidate, options).get("verdict").asText();
  }

  private JsonNode diff(Synthetic baseline, Synthetic candidate, Object... options)
      throws IOException {
    return Cli.jsonOf(
        ArrayUtils.addAll(
            new Object[] {"diff", baseline.writeIn(scratch), candidate.writeIn(scratch)}, options));
  }
}
