package nativemem.findings;

import static nativemem.Synthetic.HOOK;
import static nativemem.Synthetic.UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import nativemem.Cli;
import nativemem.Report;
import nativemem.Synthetic;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of finding, and what must not be taken for one. */
class FindingsTest {
  private static final String USER = " < com.acme.Store#load:12 < com.acme.Api#handle:30";
  private static final String PLAIN = UNSAFE + "com.acme.Store#load:12";
  private static final String DIRECT = UNSAFE + "java.nio.DirectByteBuffer#<init>:1";
  private static final String INFLATER =
      HOOK
          + "libz.so.1!inflateInit2_ < java.util.zip.Inflater#init < java.util.zip.Inflater#<init>:1";
  private static final String THREAD =
      HOOK
          + "libjvm.so!os::malloc < libjvm.so!JVM_StartThread < java.lang.Thread#start0 < java.lang.Thread#start:1";
  private static final String LOADER =
      HOOK + "libjvm.so!os::malloc < libjvm.so!ClassLoaderDataGraph::add < ";
  private static final String JUNIT = " < org.junit.platform.engine.NodeTestTask#execute:1";

  @TempDir Path scratch;
  private final Synthetic run = new Synthetic(10_000);

  private Synthetic steadily(int count, long size, String stack) {
    for (int block = 0; block < count; block++) {
      run.keep(10_000L * block / count, size, stack);
    }
    return run;
  }

  private Report report() throws IOException {
    return Report.of(run.writeIn(scratch));
  }

  private List<String> kinds() throws IOException {
    return report().findings().stream().map(finding -> finding.get("kind").asText()).toList();
  }

  private String firstScreen() throws IOException {
    return StringUtils.substringBefore(Cli.run(run.writeIn(scratch)).out(), "\n|");
  }

  @Test
  void aFewKilobytesNeverLead() throws IOException {
    steadily(12, 2048, PLAIN);

    assertThat(firstScreen()).contains("**No leak found:**");
    assertThat(Cli.run("--check", run.writeIn(scratch)).exitCode()).isZero();
  }

  @Test
  void thousandsOfSmallBlocksDo() throws IOException {
    steadily(3500, 16, PLAIN);

    assertThat(firstScreen()).contains("**Leak:**", "3,500 blocks made, none freed.");
  }

  @Test
  void aPoolRanksBelowASmallerLeakAndIsOneFindingForAllItsUsers() throws IOException {
    String cache =
        HOOK + "librocksdbjni.so!rocksdb::BlockFetcher::ReadBlock < org.rocksdb.RocksDB#get";
    steadily(100, 100_000, cache + USER);
    steadily(100, 100_000, cache + " < com.acme.Report#scan:3");
    assertThat(report().diagnosis()).isEqualTo("growth");
    assertThat(firstScreen())
        .contains("RocksDB's block cache", "only its first user")
        .doesNotContain("close()");
    assertThat(Cli.run("--check", run.writeIn(scratch)).exitCode()).isZero();

    steadily(
        100,
        5_000,
        HOOK
            + "librocksdbjni.so!rocksdb::Arena::AllocateNewBlock < org.rocksdb.RocksDB#newIterator"
            + USER);
    assertThat(kinds()).containsExactly("leak", "pool");
    assertThat(report().json().get("findings"))
        .map(finding -> finding.get("bytes").asLong())
        .containsExactly(500_000L, 20_000_000L);
  }

  @Test
  void aPoolThatTheSameHelperSetUpIsNoPartOfItsLeak() throws IOException {
    for (int block = 0; block < 2000; block++) {
      run.keep(1, 256 << 10, PLAIN + " < com.acme.App#main:1");
    }
    steadily(100, 10_000, PLAIN + " < com.acme.App#main:2");

    assertThat(Report.Held.of(report().findings().get(0)))
        .isEqualTo(new Report.Held(1_000_000, 100));
  }

  @Test
  void twoFunctionsWithOneCallerAreTwoFindings() throws IOException {
    steadily(100, 10_000, INFLATER + " < com.acme.Store#load:1 < com.acme.App#main:1");
    steadily(100, 20_000, INFLATER + " < com.acme.Store#save:1 < com.acme.App#main:2");

    assertThat(kinds()).containsExactly("leak", "leak");
  }

  @ParameterizedTest
  @CsvSource({"Common-Cleaner, leak", "Finalizer, leak", "Java2D Disposer, leak", "worker-1, none"})
  void whoFreesAClosableResourceDecides(String thread, String diagnosis) throws IOException {
    for (int block = 0; block < 500; block++) {
      run.on("worker-1").malloc(20L * block, block + 1, 40_000, INFLATER + USER);
      run.on(thread).free((block / 50 + 1) * 1000L - 1, block + 1);
    }

    assertThat(report().diagnosis()).isEqualTo(diagnosis);
  }

  @Test
  void anInflaterThatALibraryMakesIsOneFindingThatNamesItsMaker() throws IOException {
    steadily(100, 7_000, INFLATER + " < org.apache.zip.Archive#<init>:7 < com.acme.Store#load:11");
    steadily(
        100,
        32_000,
        HOOK
            + "libz.so.1!inflate < java.util.zip.Inflater#inflate:1 < org.apache.zip.Archive#read:9 < java.io.InputStream#readNBytes:1 < com.acme.Store#load:12");

    assertThat(report().findings())
        .map(Report.Held::of)
        .containsExactly(new Report.Held(3_900_000, 200));
    assertThat(firstScreen()).contains("A library creates these, at `Archive.<init>:7`");
  }

  @Test
  void aTrickleIsNotTheRateOfWhatTheCollectorFrees() throws IOException {
    for (int block = 0; block < 500; block++) {
      run.on("worker-1").malloc(20L * block, block + 1, 40_000, INFLATER + USER);
      run.on("Common-Cleaner").free((block / 50 + 1) * 1000L - 1, block + 1);
    }
    run.on("worker-1");
    steadily(50, 16, INFLATER + " < com.acme.Store#load:13 < com.acme.Api#handle:30");

    assertThat(kinds()).containsExactly("never-closed");
    assertThat(report().findings().get(0).get("bytesPerSecond").isNull()).isTrue();
    assertThat(firstScreen()).doesNotContain("A library creates");
  }

  @Test
  void directBuffersAreALeakOnlyOnceTheyHaveOutlivedACollection() throws IOException {
    steadily(100, 65_536, DIRECT + USER);
    assertThat(kinds()).containsExactly("pool");
    assertThat(firstScreen()).contains("Store.load:12", "waiting for a collection");

    run.hold(9000, 9001, 100, HOOK + "libjvm.so!VM_G1CollectForAllocation::doit");
    assertThat(kinds()).containsExactly("leak");
  }

  @Test
  void classLoadersAreCountedWithTheirClasses() throws IOException {
    steadily(
        50, 900, LOADER + "libjvm.so!JVM_FindClassFromCaller < java.lang.Class#forName0" + USER);
    steadily(
        500,
        100,
        HOOK
            + "libjvm.so!ClassFileParser::parse_stream < java.lang.ClassLoader#defineClass1"
            + USER);

    run.hold(9000, 9001, 100, HOOK + "libjvm.so!VM_G1CollectForAllocation::doit");
    run.hold(9100, 9101, 100, HOOK + "libjvm.so!G1ConcurrentMark::remark");
    run.hold(1000, 1001, 100, HOOK + "libjvm.so!G1FullCollector::collect");
    assertThat(kinds())
        .as("no collection has had the chance to release most")
        .containsExactly("pool");
    assertThat(firstScreen())
        .contains("50 class loaders are either kept or waiting", "Store.load:12", "GC.run");

    run.hold(5000, 5001, 100, HOOK + "libjvm.so!G1FullCollector::collect");
    assertThat(firstScreen())
        .contains("50 class loaders made and never released, at `Store.load:12`");
    assertThat(report().findings().get(0).get("bytes").asLong()).isEqualTo(50 * 900 + 500 * 100);
  }

  @Test
  void aConcurrentCycleProvesOnlyLoadersThatHadBecomeOld() throws IOException {
    steadily(50, 900, LOADER + "java.lang.Class#forName0" + USER)
        .hold(8000, 8001, 100, HOOK + "libjvm.so!G1ConcurrentMark::remark");
    for (int collections = 1; collections <= 60; collections++) {
      run.hold(
          150L * collections,
          150L * collections + 1,
          100,
          HOOK + "libjvm.so!VM_G1CollectForAllocation::doit");
      if (collections == 15) {
        assertThat(kinds()).containsExactly("pool");
      }
    }
    assertThat(kinds()).containsExactly("class-loader-leak");
  }

  @Test
  void loadersThatKeepTheirJarsOpenWereNeverClosed() throws IOException {
    steadily(50, 900, LOADER + "java.lang.Class#forName0" + USER);
    steadily(
        50,
        40_000,
        INFLATER
            + " < java.net.URLClassLoader#findClass:1 < java.lang.ClassLoader#loadClass:525"
            + USER);

    assertThat(kinds()).containsExactly("class-loader-leak");
  }

  @Test
  void aClientThatIsNeverClosedIsNamedByItsThreads() throws IOException {
    String client = " < io.netty.Client#open:1 < com.acme.Hooks#send:";
    steadily(200, 12_288, UNSAFE + "sun.nio.ch.EPoll#allocatePollArray:1" + client + 5 + USER);
    steadily(200, 1400, THREAD + client + 6 + USER);
    steadily(
        400,
        12_288,
        UNSAFE
            + "sun.nio.ch.EPoll#allocatePollArray:1 < io.netty.Loop#run:3 < java.lang.Thread#run:1");

    assertThat(kinds()).containsExactly("thread-leak");
  }

  @ParameterizedTest
  @CsvSource({"Finalizer, leak", "Cleaner-0, none"})
  void aFinalizerIsASignThatSomethingShouldBeClosed(String thread, String diagnosis)
      throws IOException {
    for (int block = 0; block < 1000; block++) {
      run.on("main")
          .malloc(
              10L * block,
              block + 1,
              200_000,
              HOOK + "libcv.so!fastMalloc < org.cv.Mat#create" + USER);
      run.on(thread).free((block / 50 + 1) * 500L - 1, block + 1);
    }

    assertThat(report().diagnosis()).isEqualTo(diagnosis);
  }

  @ParameterizedTest
  @CsvSource({
    "200000, libawt.so!initCubemap < sun.java2d.loops.Blit#Blit < com.pics.ImageStream#draw:1",
    "1000, libz.so.1!inflateInit2_ < java.util.zip.Inflater#init < java.util.zip.Inflater#<init>:1"
  })
  void whatTheJdkLeavesToTheCollectorAndWhatStaysSmallAreNoLeaks(long size, String stack)
      throws IOException {
    for (int block = 0; block < 2000; block++) {
      run.on("main").malloc(5L * block, block + 1, size, HOOK + stack + USER);
      run.on("Java2D Disposer").free((block / 100 + 1) * 500L - 1, block + 1);
    }

    assertThat(report().diagnosis()).isEqualTo("none");
  }

  @Test
  void generationalZgcProvesLoadersOnlyInACycleThatWasAskedFor() throws IOException {
    steadily(50, 900, LOADER + "java.lang.Class#forName0" + USER)
        .hold(8000, 8001, 100, HOOK + "libjvm.so!ZDriverMajor::gc");
    assertThat(kinds()).containsExactly("pool");

    run.hold(7999, 8001, 100, HOOK + "libjvm.so!JVM_GC");
    assertThat(kinds()).containsExactly("class-loader-leak");
  }

  @Test
  void theNamesOfLoadersThatAreGoneAreNotLoaders() throws IOException {
    steadily(
            500,
            900,
            HOOK
                + "libjvm.so!SymbolTable::new_symbol < libjvm.so!ClassLoaderDataGraph::add < java.lang.Class#forName0"
                + USER)
        .hold(9000, 9001, 100, HOOK + "libjvm.so!G1FullCollector::collect");

    assertThat(kinds()).isEmpty();
  }

  @Test
  void leakedThreadsHideNoOtherLeakOnTheirLine() throws IOException {
    steadily(200, 1400, THREAD + USER);
    steadily(200, 40_000, INFLATER + USER);

    assertThat(kinds()).containsExactly("leak", "thread-leak");
  }

  @ParameterizedTest
  @CsvSource({"com.acme.Store, pool", "com.acme.Store$State, pool", "com.acme.App, leak"})
  void aClassThatMadeACleanerMayBeWaitingForTheFirstCollection(String type, String kind)
      throws IOException {
    steadily(100, 40_000, PLAIN + " < com.acme.App#main:3")
        .keep(
            0, 1400, THREAD + " < java.lang.ref.Cleaner#create:1 < " + type + "#<clinit>:2" + USER);
    assertThat(kinds()).containsExactly(kind);

    run.hold(9000, 9001, 100, HOOK + "libjvm.so!VM_G1CollectForAllocation::doit");
    assertThat(kinds()).containsExactly("leak");
  }

  @Test
  void withoutACollectionACleanerCannotBeRuledOut() throws IOException {
    steadily(100, 40_000, PLAIN);
    assertThat(firstScreen()).contains("**Leak:**", "`Cleaner`");

    run.hold(9000, 9001, 100, HOOK + "libjvm.so!VM_G1CollectForAllocation::doit");
    assertThat(firstScreen()).contains("**Leak:**").doesNotContain("`Cleaner`");
  }

  @Test
  void aLibraryWhoseFreesAreHiddenIsABlindSpotAndNoLeak() throws IOException {
    for (int block = 0; block < 1000; block++) {
      run.malloc(
          10L * block,
          block % 4 == 0 ? 1 : block + 1,
          4000,
          HOOK + "libtree.so!tree_malloc < org.tree.Parser#parse" + USER);
    }

    assertThat(report().diagnosis()).isEqualTo("unknown");
    assertThat(Cli.run(run.writeIn(scratch)).out())
        .contains("libtree.so", "through a pointer to `free`");
  }

  @Test
  void withoutMainALibraryThatCallsUnsafeIsNotTheReaders() throws IOException {
    steadily(
        100,
        40_000,
        UNSAFE + "io.fast.Memory#malloc:3 < io.fast.LongList#<init>:9 < com.acme.Export#page:5");

    assertThat(firstScreen()).contains("never freed, at `Export.page:5`");
  }

  @Test
  void theJdksOwnLoadersAndThreadsAreNot() throws IOException {
    steadily(
        500,
        900,
        LOADER + "libjvm.so!JVM_LookupDefineClass < java.lang.ClassLoader#defineClass0" + USER);
    steadily(60, 1400, THREAD + " < java.util.concurrent.ForkJoinPool#createWorker:1" + USER);

    assertThat(kinds()).isEmpty();
  }

  @Test
  void aPoolOfThreadsThatFillsAtTheStartIsNoLeak() throws IOException {
    for (int thread = 0; thread < 200; thread++) {
      run.keep(10L * thread, 1400, THREAD + USER).hold(50L * thread, 50L * thread + 1, 10, PLAIN);
    }

    assertThat(kinds()).isEmpty();
  }

  @Test
  void anInflaterThatALoaderMakesItselfIsTheApplications() throws IOException {
    String loading = " < com.acme.Plugins#findClass:7 < java.lang.ClassLoader#loadClass:525";
    steadily(100, 40_000, INFLATER + " < java.net.URLClassLoader#findClass:1" + loading);
    assertThat(kinds()).isEmpty();

    steadily(100, 40_000, INFLATER + loading);
    assertThat(firstScreen()).contains("**Leak:**", "Plugins.findClass:7");
  }

  @Test
  void aBurstIsSetUpInAServiceAndALeakInATest() throws IOException {
    for (int block = 0; block < 100; block++) {
      run.keep(3000, 40_000, PLAIN)
          .hold(100L * block, 100L * block + 1, 10, UNSAFE + "com.acme.Api#ping:1");
    }
    assertThat(kinds()).isEmpty();

    run.hold(1, 2, 10, UNSAFE + "com.acme.StoreTest#loads:1" + JUNIT);
    assertThat(kinds()).containsExactly("leak");
  }

  @Test
  void aBurstAtTheVeryEndCannotBeJudged() throws IOException {
    for (int block = 0; block < 100; block++) {
      run.keep(9900 + block, 40_000, PLAIN);
    }

    assertThat(firstScreen()).contains("**Cannot tell:**", "Record for longer", "Store.load:12");
  }

  @Test
  void aLeakWhoseLoadEndsBeforeTheRecordingIsStillOne() throws IOException {
    for (int request = 0; request < 600; request++) {
      run.keep(10L * request, 4000, PLAIN);
    }

    assertThat(kinds()).containsExactly("leak");
  }

  @ParameterizedTest
  @ValueSource(strings = {"libjemalloc.so.2", "libtcmalloc_minimal.so.4"})
  void anAllocatorThatHidesNewIsABlindSpotUnlessNewIsSeen(String allocator) throws IOException {
    run.library("/usr/lib/" + allocator)
        .library("/tmp/librocksdbjni123456789.so")
        .keep(1, 10, PLAIN);
    assertThat(report().diagnosis()).isEqualTo("unknown");
    assertThat(firstScreen()).contains(allocator, "`libstdc++.so.6` before it in `LD_PRELOAD`");

    run.keep(1, 10, HOOK + "libstdc++.so.6!operator new < librocksdbjni.so!open");
    assertThat(report().diagnosis()).isEqualTo("none");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "libsqlitejdbc.so!prepare < org.sqlite.core.NativeDB#prepare_utf8 | A JDBC statement",
        "libc.so.6!opendir < sun.nio.fs.UnixNativeDispatcher#opendir0 | `Files.list`",
        "libssl.so.3!CRYPTO_zalloc < libssl.so.3!SSL_CTX_new | `SSL_CTX_new` ← ",
        "libssl.so.3!SSL_CTX_new < io.netty.internal.tcnative.SSLContext#make | Build one context",
        "libdb.so!char* db::Arena::grow<db::Row<int> > < org.rocksdb.RocksDB#get | at `db::Arena::grow<…>`",
      })
  void theFindingIsWordedForItsCase(String frames, String words) throws IOException {
    steadily(100, 40_000, HOOK + frames + USER);

    assertThat(firstScreen())
        .contains(words)
        .doesNotContain("RocksDB's iterators", "at `CRYPTO_zalloc`");
  }

  @Test
  void growthThatEndsEarlyWithAllWorkIsALeakOnlyIfThatWorkWasLoad() throws IOException {
    for (int request = 0; request < 300; request++) {
      run.keep(10L * request, 4000, PLAIN);
    }
    assertThat(firstScreen()).contains("**Cannot tell:**", "fell idle");

    for (int request = 0; request < 300; request++) {
      run.hold(10L * request, 10L * request + 1, 4000, UNSAFE + "com.acme.Api#ping:1");
    }
    assertThat(kinds()).containsExactly("leak");
  }

  @ParameterizedTest
  @CsvSource({
    "net.obscure.Packer, 12, leak",
    "net.obscure.Packer, 1, none",
    "net.obscure.PackerStream, 1, leak"
  })
  void anUnknownObjectIsNeverClosedIfItIsOneToClose(String type, int oneIn, String diagnosis)
      throws IOException {
    for (int block = 0; block < 1000; block++) {
      run.on("main")
          .malloc(
              10L * block,
              block + 1,
              1 << 20,
              HOOK + "libpack.so!create < " + type + "#create < " + type + "#<init>:1" + USER);
      if (block % oneIn == 0) {
        run.on("Cleaner-0").free((block / 100 + 1) * 1000L - 1, block + 1);
      } else {
        run.free(10L * block + 1, block + 1);
      }
    }

    assertThat(report().diagnosis()).isEqualTo(diagnosis);
  }

  @Test
  void objectsAreCountedByWhatTheirStacksAgreeOn() throws IOException {
    String caller = " < java.lang.Class#forName0" + USER;
    steadily(
        200, 900, HOOK + "libjvm.so!Mutex::Mutex < libjvm.so!ClassLoaderDataGraph::add" + caller);
    steadily(
        50,
        100,
        HOOK + "libjvm.so!Dictionary::Dictionary < libjvm.so!ClassLoaderDataGraph::add" + caller);
    steadily(50, 100, HOOK + "libjvm.so!ClassLoaderDataGraph::add" + caller);

    assertThat(report().findings().get(0).get("objects").asLong()).isEqualTo(50);
  }

  @Test
  void whatLeakedThreadsKeepIsNoSecondFinding() throws IOException {
    steadily(200, 12_288, UNSAFE + "sun.nio.ch.EPoll#allocatePollArray:1" + USER);
    steadily(200, 1400, THREAD + USER);
    steadily(200, 16_384, DIRECT + " < sun.nio.ch.Util#getTemporaryDirectBuffer:1" + USER);

    assertThat(kinds()).containsExactly("thread-leak");
  }

  @Test
  void aJarThatTheUserOpensIsNotOneOfTheJdks() throws IOException {
    String manifest = INFLATER + " < java.util.jar.JarFile#getManifest:1";
    steadily(
        100,
        40_000,
        manifest + " < jdk.internal.loader.URLClassPath$JarLoader#getResource:1" + USER);
    assertThat(firstScreen()).doesNotContain("**Leak", "Close");

    steadily(100, 40_000, manifest + USER);
    assertThat(firstScreen()).contains("**Leak", "`JarFile`");
  }

  @Test
  void directBuffersThatOutliveTheCollectionsThatFreeTheRestAreALeak() throws IOException {
    for (int block = 0; block < 1000; block++) {
      run.on("main").malloc(10L * block, block + 1, 65_536, DIRECT + USER);
      if (block % 7 != 0) {
        run.on("Reference Handler").free((block / 50 + 1) * 500L - 1, block + 1);
      }
    }

    assertThat(kinds()).containsExactly("leak");
  }

  @Test
  void aFindingOnSeveralLinesNamesThemAll() throws IOException {
    steadily(
        100,
        10_000,
        HOOK + "libc.so.6!regcomp < com.sun.jna.Function#invoke < com.acme.Rules#matches:6");
    steadily(
        100,
        90_000,
        HOOK + "libc.so.6!regexec < com.sun.jna.Function#invoke < com.acme.Rules#matches:7");

    assertThat(kinds()).hasSize(1);
    assertThat(firstScreen()).contains("lines 6, 7");
  }

  @Test
  void aLibraryThatFreesUnseenIsNeitherALeakNorALossOfEvents() throws IOException {
    for (int block = 0; block < 5000; block++) {
      run.malloc(2L * block, 1 + block % 300, 4000, HOOK + "libfontconfig.so!FcStrdup" + USER);
    }

    assertThat(report().diagnosis()).isEqualTo("none");
    assertThat(report().warnings()).containsExactly("missing-frees");
  }
}
