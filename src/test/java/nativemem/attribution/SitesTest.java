package nativemem.attribution;

import static nativemem.Synthetic.UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import nativemem.Cli;
import nativemem.Report;
import nativemem.Synthetic;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A site leads from the allocation back to a line that the reader can change. */
class SitesTest {
  private static final String DIRECT =
      UNSAFE + "java.nio.DirectByteBuffer#<init>:125 < java.nio.ByteBuffer#allocateDirect:332 < ";
  private static final String POOL =
      " < java.util.concurrent.ThreadPoolExecutor#runWorker:1136 < java.lang.Thread#run:840";
  private static final String THROUGH_A_LIBRARY =
      DIRECT
          + "net.obscure.Pages#grow:1 < net.obscure.Pages#get:2 < net.obscure.Tree#walk:3 < net.obscure.Store#open:4"
          + " < com.acme.Orders#load:12 < com.acme.Api#handle:30";

  @TempDir Path scratch;

  @Test
  void knownFrameworksOnEitherSideAreSkipped() throws IOException {
    String stack =
        DIRECT
            + "io.netty.buffer.Unpooled#directBuffer:1 < com.acme.Orders#load:12 < org.springframework.web.Dispatcher#call:2"
            + POOL;

    assertThat(answer(stack)).contains("`Unpooled.directBuffer` ← `Orders.load:12`, with");
  }

  @Test
  void theProjectThatHoldsMainIsTheReaders() throws IOException {
    assertThat(answer(THROUGH_A_LIBRARY + " < com.acme.App#main([Ljava/lang/String;)V:5"))
        .contains("`Store.open` ← `Orders.load:12` ← `Api.handle`");
  }

  // A profiler that attaches to a running service never sees main.
  @Test
  void withoutMainThePathStillLeavesAnUnknownLibrary() throws IOException {
    assertThat(answer(THROUGH_A_LIBRARY + POOL)).contains("Orders.load");
  }

  @Test
  void withoutMainAnUnknownFrameworkDoesNotHideTheLine() throws IOException {
    assertThat(answer(DIRECT + "com.acme.Orders#load:12 < net.obscure.Router#route:1" + POOL))
        .contains("`Orders.load:12`");
  }

  @Test
  void theProjectThatDeclaresANativeMethodIsTakenForABinding() throws IOException {
    String stack =
        Synthetic.HOOK
            + "libdb.so!open < net.obscure.Db#nOpen < net.obscure.Db#open:4 < com.acme.Orders#load:12"
            + POOL;

    assertThat(answer(stack)).contains("`Db.open` ← `Orders.load:12`");
  }

  @Test
  void aWellKnownProjectThatHoldsMainIsTheReaders() throws IOException {
    String stack =
        DIRECT
            + "org.apache.commons.Buffers#get:1 < org.apache.kafka.Log#roll:8 < org.apache.kafka.Broker#main([Ljava/lang/String;)V:3";
    assertThat(answer(stack)).contains("`Log.roll:8` ← `Broker.main`");
  }

  @Test
  void aHugeNameDoesNotBurstTheBudget() throws IOException {
    assertThat(answer(Synthetic.HOOK + "libdb.so!open<" + "T".repeat(100_000) + ">"))
        .contains("`open<…>`");
    assertThat(answer(Synthetic.HOOK + "libdb.so!open" + "T".repeat(100_000)))
        .contains("`openTTT", "T…T");
  }

  @Test
  void appOverridesTheGuess() throws IOException {
    String stack = DIRECT + "org.apache.mine.Table#scan:8 < com.acme.Bench#run:3" + POOL;

    assertThat(answer(stack)).contains("`Bench.run:3`");
    assertThat(answer(stack, "--app=org.apache.mine")).contains("`Table.scan:8`");
  }

  @Test
  void theUsersOfASharedHelperAreToldApart() throws IOException {
    Report report = Report.of(sharedHelper(2));

    assertThat(report.sites().stream().map(Report::names))
        .containsExactly(
            List.of("Util.alloc", "Users.call0"), List.of("Util.alloc", "Users.call1"));
  }

  @Test
  void oneFaultWithManyCallersStaysOneRow() throws IOException {
    Path file = sharedHelper(10);

    assertThat(Report.of(file).sites()).hasSize(1);
    assertThat(Cli.run(file).firstLines(5)).contains("`Util.alloc:3` ← 10 callers");
  }

  @Test
  void theApplicationComesFirstEvenWhenTheJvmHoldsMore() throws IOException {
    Path file =
        new Synthetic(10)
            .keep(1, 9000, "libjvm.so!Compile::Optimize")
            .keep(2, 100, UNSAFE + "com.acme.Orders#load:12")
            .writeIn(scratch);

    assertThat(Cli.run(file).firstLines(5))
        .containsSubsequence("Orders.load", "The JVM holds more", "Compile::Optimize");
  }

  private Path sharedHelper(int callers) throws IOException {
    Synthetic recording = new Synthetic(100);
    for (int caller = 0; caller < callers; caller++) {
      recording.keep(
          caller,
          1000 - caller,
          UNSAFE + "com.acme.Util#alloc:3 < com.acme.Users#call" + caller + ":9");
    }
    return recording.writeIn(scratch);
  }

  private String answer(String stack, Object... options) throws IOException {
    Path file = new Synthetic(10).keep(1, 100, stack).writeIn(scratch);
    return Cli.run(ArrayUtils.add(options, file)).firstLines(5);
  }
}
