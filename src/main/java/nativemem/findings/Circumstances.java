package nativemem.findings;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import nativemem.attribution.Analysis;
import nativemem.attribution.Clue;
import nativemem.attribution.Function;
import nativemem.attribution.rules.Globs;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Resource;
import nativemem.profile.Amount;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.ProcessHistory;
import nativemem.profile.Timeline;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** What the rest of a recording says about a site: whether tests were running, or the collector. */
public final class Circumstances {

  private static final Globs COLLECTIONS =
      new Globs(
          """
          VM_G1Collect*, VM_GenCollect*, VM_ParallelGC*, VM_ParallelCollect*, VM_Serial*, G1YoungCollector::*
          ZDriver*, XDriver*, ShenandoahConcurrentGC::*
          """);

  /** These release every class loader that is unreachable. A young collection releases none. */
  private static final Globs FULL_COLLECTIONS =
      new Globs(
          """
          G1FullCollector::*, G1MarkSweep::*, PSParallelCompact::invoke*, PSMarkSweep::invoke*, GenMarkSweep::*
          SerialFullGC::*, ZDriver::*, XDriver::*, ShenandoahConcurrentGC::*
          """);

  /** Generational ZGC releases young loaders only in a cycle that was asked for. */
  private static final Globs ZGC_MAJOR_CYCLES = new Globs("ZDriverMajor::*");

  private static final Globs REQUESTS = new Globs("JVM_GC, SystemGCDCmd::*");

  /** Deeper than this in native code, many blocks can be one call's work. */
  private static final int THIN_BINDING_FRAMES = 2;

  private final Analysis analysis;
  private final Trends trends;
  private @Nullable Boolean testRun;
  private @Nullable Boolean collectorRan;
  private @Nullable Integer classesCollectedUntil;
  private @Nullable Set<String> classesWithCleaner;

  public Circumstances(Analysis analysis, Trends trends) {
    this.analysis = analysis;
    this.trends = trends;
  }

  /** Whether a collection in the second half would have freed what had become unreachable. */
  public boolean collectorRan() {
    if (collectorRan == null) {
      collectorRan = 2 * lastPointOf(COLLECTIONS) >= Timeline.POINTS;
    }
    return collectorRan;
  }

  /** Whether the class loaders that a function made on these stacks are more than garbage. */
  public boolean areKept(Function maker, int[] stacks) {
    if (classesCollectedUntil == null) {
      classesCollectedUntil =
          NumberUtils.max(
              lastPointOf(FULL_COLLECTIONS),
              Math.min(lastPointOf(ZGC_MAJOR_CYCLES), lastPointOf(REQUESTS)),
              lastPointTenuredForG1());
    }
    // The JVM collects classes each time metaspace has grown by about two thirds, so well over a
    // quarter of a leak's loaders have outlived that.
    long[] born = analysis.profile().lives().strandedSamples().sum(stacks);
    return 4 * Trends.sum(born, 0, classesCollectedUntil - 1) > Trends.sum(born, 0, born.length - 1)
        || openJars(maker).samples() > 0;
  }

  /** Each young collection allocates at least once on each of its stacks, and on most just once. */
  private int lastPointTenuredForG1() {
    int[] young =
        analysis
            .through(function -> function.name.equals("VM_G1CollectForAllocation::doit"))
            .stacks();
    long[] counts =
        Arrays.stream(young)
            .mapToLong(analysis.profile().column(Cost.ALLOCATED)::samples)
            .sorted()
            .toArray();
    return counts.length == 0
        ? -1
        : analysis.lastPointThrough(function -> function.name.equals("G1ConcurrentMark::remark"))
            - (int) (ProcessHistory.TENURE * Timeline.POINTS / counts[(counts.length - 1) / 2]);
  }

  /** The inflaters of loaders that this function keeps making and never closes; else zero. */
  public Amount openJars(Function maker) {
    int[] inflaters =
        analysis
            .ownedBy(Owner.CLASS_LOADING)
            .through(maker::equals)
            .through(function -> Resource.INFLATER.isOn(function.qualifiedName))
            .stacks();
    Amount held = analysis.profile().column(Cost.STRANDED).sum(inflaters);
    return held.samples() >= Findings.MANY && trends.of(inflaters).isGrowing() ? held : Amount.ZERO;
  }

  /**
   * Whether the class that allocates here made a cleaner, which shows as the start of that one's
   * thread.
   */
  boolean hasCleaner(int stack) {
    if (classesWithCleaner == null) {
      classesWithCleaner = new HashSet<>();
      for (int start : analysis.through(Circumstances::makesCleaner).stacks()) {
        Function[] frames = analysis.named().frames(start).functions();
        for (int at = 1; at < frames.length; at++) {
          if (makesCleaner(frames[at - 1]) && frames[at].isInJavaLibrary()) {
            classesWithCleaner.add(outermostClass(frames[at]));
          }
        }
      }
    }
    for (Function frame : analysis.named().frames(stack).functions()) {
      if (frame.isInJavaLibrary()) {
        return classesWithCleaner.contains(outermostClass(frame));
      }
    }
    return false;
  }

  private static String outermostClass(Function frame) {
    return StringUtils.substringBefore(frame.location, '$');
  }

  private static boolean makesCleaner(Function function) {
    return function.qualifiedName.equals("java.lang.ref.Cleaner.create");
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
