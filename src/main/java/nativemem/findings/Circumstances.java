package nativemem.findings;

import com.carrotsearch.hppc.IntArrayList;
import java.util.BitSet;
import java.util.List;
import nativemem.attribution.Analysis;
import nativemem.attribution.Clue;
import nativemem.attribution.Function;
import nativemem.attribution.rules.Globs;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Resource;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.Timeline;
import org.jspecify.annotations.Nullable;

/** What the rest of a recording says about a site: whether tests were running, or the collector. */
public final class Circumstances {

  private static final Globs COLLECTIONS =
      new Globs(
          """
          VM_G1Collect*, VM_GenCollect*, VM_ParallelGC*, VM_ParallelCollect*, VM_Serial*, G1YoungCollector::*
          ZDriver*, XDriver*, ShenandoahConcurrentGC::*
          """);

  /** A young collection releases no class loader, however long it has been unreachable. */
  private static final Globs CLASS_COLLECTIONS =
      new Globs(
          """
          G1ConcurrentMark::remark, G1FullCollector::*, G1MarkSweep::*, PSParallelCompact::invoke*, PSMarkSweep::invoke*
          GenMarkSweep::*, SerialFullGC::*, VM_CMS_Final_Remark::*, VM_CollectForMetadataAllocation::doit
          ZDriver::*, XDriver::*, ZDriverMajor::*, ShenandoahConcurrentGC::*, ClassLoaderDataGraph::purge
          """);

  /** Deeper than this in native code, many blocks can be one call's work. */
  private static final int THIN_BINDING_FRAMES = 2;

  private final Analysis analysis;
  private @Nullable Boolean testRun;
  private @Nullable Boolean collectorRan;
  private @Nullable Integer lastClassCollection;

  public Circumstances(Analysis analysis) {
    this.analysis = analysis;
  }

  /** Whether a collection in the second half would have freed what had become unreachable. */
  public boolean collectorRan() {
    if (collectorRan == null) {
      collectorRan = 2 * lastPointOf(COLLECTIONS) >= Timeline.POINTS;
    }
    return collectorRan;
  }

  /**
   * Whether these class loaders are known to be kept. The JVM collects classes each time metaspace
   * has grown by about two thirds, so well over a quarter of a leak's loaders have outlived that.
   */
  public boolean outlivedClassCollection(int[] stacks) {
    if (lastClassCollection == null) {
      lastClassCollection = lastPointOf(CLASS_COLLECTIONS);
    }
    long[] born = analysis.profile().lives().strandedSamples().sum(stacks);
    return 4 * Trends.sum(born, 0, lastClassCollection - 1) > Trends.sum(born, 0, born.length - 1);
  }

  private int lastPointOf(Globs functions) {
    return analysis.lastPointThrough(function -> functions.matches(function.qualifiedName));
  }

  /**
   * Whether Java code was at work in the second half: an idle JVM neither collects nor compiles.
   */
  boolean jvmKeptBusy() {
    BitSet compiling = new BitSet();
    for (int stack : analysis.ownedBy(Owner.JIT).stacks()) {
      compiling.set(analysis.profile().lives().lastBirths()[stack]);
    }
    return compiling.get(Timeline.POINTS / 2, Timeline.POINTS).cardinality() >= Trends.MIN_BIRTHS
        || collectorRan();
  }

  /**
   * A test does its work in one burst, so timing says nothing there. What counts is that Java code
   * asked again and again and never gave back, other than to initialise a class.
   */
  int[] strandedByTests(Site site) {
    Amounts stranded = analysis.profile().column(Cost.STRANDED);
    Resource resource = site.route().resource();
    boolean known = resource != null && resource.nature != Resource.Nature.PLAIN;
    IntArrayList kept = new IntArrayList();
    boolean repeats = false;
    for (int stack : site.stacks()) {
      if (stranded.samples(stack) > 0 && isTestRun()) {
        List<Function> frames = analysis.calls().frames(analysis.named().callNode(stack));
        if (frames.stream().noneMatch(frame -> frame.name.equals("<clinit>()"))) {
          kept.add(stack);
          repeats |=
              stranded.samples(stack) >= 2 * Trends.MIN_BIRTHS && (known || isThinBinding(frames));
        }
      }
    }
    return repeats ? kept.toArray() : new int[0];
  }

  /** Whether Java code is so near the leaf that each block is one call of its own. */
  public static boolean isThinBinding(List<Function> frames) {
    return frames.stream().limit(THIN_BINDING_FRAMES + 1).anyMatch(Function::isJava);
  }

  private boolean isTestRun() {
    if (testRun == null) {
      testRun = analysis.named().has(Clue.TEST_RUNNER);
    }
    return testRun;
  }

  /** A loader's classes go when it does, so they are part of its leak. */
  int[] classesLoadedUnder(Function function) {
    return analysis.ownedBy(Owner.CLASS_LOADING).through(function::equals).stacks();
  }
}
