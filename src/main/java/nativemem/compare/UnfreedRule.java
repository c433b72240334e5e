package nativemem.compare;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import nativemem.attribution.Analysis;
import nativemem.attribution.Function;
import nativemem.attribution.Route;
import nativemem.attribution.rules.Resource;
import nativemem.findings.Circumstances;
import nativemem.findings.Findings;
import nativemem.findings.Trend;
import nativemem.profile.Amount;
import nativemem.profile.Cost;
import nativemem.profile.Measure;
import nativemem.profile.Usage;

/** Says whether a change in the blocks that some branches leave behind counts. */
final class UnfreedRule implements Causes.Rule {
  /** Counts of small blocks differ between runs by more than bytes do, so they must double. */
  private static final double COUNT_PERCENT = 100;

  /** Deep in a native library one call can make hundreds of blocks, so it takes more of them. */
  private static final int DEEP_FACTOR = 5;

  /** How many blocks have been passed over by the end depends on when the collector ran. */
  static final int COLLECTOR_SPREAD = 4;

  /** With this many samples due, getting none is as unlikely as three standard errors. */
  private static final int SAMPLES_DUE = 6;

  private final Runs runs;
  private final Criteria criteria;
  private final NewTests newTests;
  private final Work work;
  private final boolean runsJava;

  UnfreedRule(Runs runs, Criteria criteria, NewTests newTests, Work work, Branches all) {
    this.runs = runs;
    this.criteria = criteria;
    this.newTests = newTests;
    this.work = work;
    this.runsJava = all.any(branch -> branch.route.own().get(0).isJava());
  }

  @Override
  public Change judge(Branches branches) {
    Change change = measure(branches);
    if (change.isReal()) {
      return change.with(standing(branches, change));
    }
    if (branches.first().route.resource() != Resource.CLASS_LOADER) {
      return change;
    }
    Change jars = openJars(branches);
    return jars.isReal() && jars.lower().samples() == 0 ? jars : change;
  }

  /** As many loaders may be made as before, but no longer closed. */
  private Change openJars(Branches branches) {
    Function maker = branches.first().route.own().get(0);
    return runs.compare(
        Measure.UNFREED, run -> runs.circumstances(run).openJars(maker), criteria.thresholds());
  }

  /** By bytes, or else by the number of blocks or objects. */
  private Change measure(Branches branches) {
    Thresholds thresholds = criteria.thresholds();
    IntFunction<Amount> held = run -> branches.amount(Measure.UNFREED, run);
    Change bytes = runs.compare(Measure.UNFREED, held, thresholds);
    if (branches.first().is(Resource.Nature.JVM_OBJECT)) {
      Thresholds many = new Thresholds(Findings.MANY, thresholds.minPercent());
      return bytes.with(
          runs.compare(Measure.UNFREED, run -> branches.objects(runs, run), Amount::blocks, many)
              .standing());
    }
    if (bytes.standing() != Standing.BELOW_THRESHOLDS || bytes.bytes() == 0) {
      return bytes;
    }
    Long minBlocks = criteria.minBlocks();
    Route route = branches.first().route;
    if (minBlocks != null
        && !isBackground(route)
        && branches.list().stream()
            .allMatch(each -> each.route.own().get(0).equals(route.own().get(0)))) {
      Thresholds count =
          new Thresholds(minBlocks, Math.max(COUNT_PERCENT, thresholds.minPercent()));
      Change blocks = runs.compare(Measure.UNFREED, held, Amount::blocks, count);
      long more = blocks.higher().blocks() - blocks.lower().blocks();
      if (blocks.isReal()
          && repeats(branches, blocks)
          && (more >= DEEP_FACTOR * minBlocks || isAskedFor(branches, blocks))) {
        return blocks;
      }
    }
    // A new leak is not measured against what the same code only sets up.
    Change alone = runs.compare(Measure.UNFREED, held, new Thresholds(thresholds.minBytes(), 0));
    return alone.isReal()
            && alone.moreSamples() >= Findings.MANY
            && grows(branches, runs.higher(alone))
            && !grows(branches, runs.lower(alone))
        ? alone
        : bytes;
  }

  private Standing standing(Branches branches, Change change) {
    Route route = branches.first().route;
    boolean grows = grows(branches, runs.higher(change));
    if (branches.any(Branch::hasHiddenFrees)) {
      return Standing.HIDDEN_FREES;
    }
    if (route.isPool() || (route.resource() == Resource.THREAD && route.standsIn())) {
      long reached =
          Arrays.stream(runs.lower(change))
              .mapToLong(run -> branches.highest(runs, run))
              .max()
              .orElse(0);
      return grows && change.higher().bytes() > 2 * reached ? Standing.REAL : Standing.POOL;
    }
    if (waitsForCollector(branches, change)) {
      return Standing.COLLECTOR;
    }
    if ((!grows || keepsNearlyAll(branches, runs.lower(change))) && isInFlight(branches, change)) {
      return Standing.IN_FLIGHT;
    }
    if (!repeats(branches, change) && newTests.hold(branches, change)) {
      return Standing.NEW_TEST;
    }
    if (change.lower().samples() == 0 && mayHaveGoneUnsampled(change)) {
      return Standing.TOO_FEW_RUNS;
    }
    if (change.lower().samples() == 0
        || !(branches.allocateAlike(runs)
            || Branches.haveLikeBlocks(change.before(), change.after()))) {
      return Standing.REAL;
    }
    // Both sides leave the same blocks behind, and only their number differs.
    if (followsWork(branches, change)) {
      return Standing.MORE_WORK;
    }
    if (runs.areFew() && endsWithGarbage(branches, runs.lower(change))) {
      return change.higher().bytes() > COLLECTOR_SPREAD * change.lower().bytes()
          ? Standing.REAL
          : Standing.TOO_FEW_RUNS;
    }
    // How many contexts or connections a program sets up depends on how its threads happen to meet.
    boolean leaks = grows && change.moreSamples() >= Findings.MANY;
    if (!runs.areFew() || (leaks && !grows(branches, runs.lower(change)))) {
      return Standing.REAL;
    }
    double luck =
        leaks || branches.areOnMainThread(runs, runs.higher(change)[0], Cost.STRANDED)
            ? Runs.LUCK
            : 1;
    return (double) change.higher().bytes() > (1 + luck) * (double) change.lower().bytes()
        ? Standing.REAL
        : Standing.TOO_FEW_RUNS;
  }

  /** Whether it is a library's own thread at work, with none of the reader's code on its stack. */
  private boolean isBackground(Route route) {
    return route.standsIn() || (!route.own().get(0).isJava() && runsJava);
  }

  private boolean grows(Branches branches, int[] side) {
    return Arrays.stream(side).anyMatch(run -> runs.trend(run, branches.stacks(run)).isGrowing());
  }

  /** Whether one stack stranded blocks again and again, other than to set up a class or library. */
  private boolean repeats(Branches branches, Change change) {
    int run = runs.higher(change)[0];
    Analysis analysis = runs.all.get(run);
    for (int stack : branches.stacks(run)) {
      Usage usage = analysis.profile().usage(new int[] {stack});
      if (usage.get(Cost.STRANDED).plus(usage.get(Cost.COLLECTED)).blocks() >= Findings.MANY / 2
          && Arrays.stream(analysis.named().frames(stack).functions())
              .noneMatch(
                  frame ->
                      frame.name.equals("<clinit>()") || frame.name.equals("JVM_LoadLibrary"))) {
        return true;
      }
    }
    return false;
  }

  /** Whether each block is one that the caller asked for, and not a detail of a library's work. */
  private boolean isAskedFor(Branches branches, Change change) {
    int run = runs.higher(change)[0];
    Analysis analysis = runs.all.get(run);
    Branch first = branches.first();
    return first.is(Resource.Nature.CLOSABLE)
        || first.route.own().contains(first.leaf)
        || Circumstances.isThinBinding(
            List.of(
                analysis
                    .named()
                    .frames(analysis.heaviest(branches.stacks(run), Cost.STRANDED))
                    .functions()));
  }

  /** What the collector is meant to free is lost only if the collector came and left it. */
  private boolean waitsForCollector(Branches branches, Change change) {
    if (branches.any(Branch::isUnclosed)) {
      return false;
    }
    if (branches.first().route.resource() == Resource.CLASS_LOADER) {
      int run = runs.higher(change)[0];
      return branches.cost(Cost.ALLOCATED, runs.lower(change)).samples() >= Findings.MANY
          && !runs.circumstances(run)
              .areKept(branches.first().route.own().get(0), branches.stacks(run))
          && branches.allocateAlike(runs);
    }
    boolean collectable = branches.any(Branch::meetsCollector);
    if (!collectable
        && !(branches.first().is(Resource.Nature.COLLECTED) && newTests.hold(branches, change))) {
      return false;
    }
    int[] side = runs.higher(change);
    boolean came =
        branches.cost(Cost.COLLECTED, side).samples() >= change.higher().samples()
            || runs.circumstances(side[0]).collectorRan();
    return !came || change.moreSamples() < Findings.MANY / 2;
  }

  /**
   * Whether the other side ends with as much in use, or the blocks are of work cut off by the end.
   */
  private boolean isInFlight(Branches branches, Change change) {
    int[] higher = runs.higher(change);
    int[] lower = runs.lower(change);
    long more = change.moreSamples();
    if (branches.any(Branch::isUnclosed)) {
      return more < Findings.MANY;
    }
    long unfreed =
        branches.cost(Cost.UNFREED, higher).bytes() - branches.cost(Cost.UNFREED, lower).bytes();
    boolean background = isBackground(branches.first().route);
    boolean usual = more < Findings.MANY && branches.cost(Cost.ALLOCATED, lower).samples() > 0;
    boolean recent = runs.trend(higher[0], branches.stacks(higher[0])).kind() == Trend.Kind.RECENT;
    // A library's thread may be stopped amid a job well before the process ends.
    return (2 * unfreed < Math.abs(change.bytes()) && !endsWithGarbage(branches, lower))
        || (recent && (background || usual))
        || (background && usual);
  }

  /** One late free then decides whether all the other blocks look stranded or in use. */
  private static boolean keepsNearlyAll(Branches branches, int[] side) {
    long unfreed = branches.cost(Cost.UNFREED, side).samples();
    return unfreed >= Findings.MANY
        && 10 * unfreed >= 9 * branches.cost(Cost.ALLOCATED, side).samples();
  }

  /**
   * Whether the collector frees most of them, so that what a side ends with is mostly not in use.
   */
  private static boolean endsWithGarbage(Branches branches, int[] side) {
    return !branches.any(Branch::isUnclosed)
        && branches.cost(Cost.COLLECTED, side).samples()
            > branches.cost(Cost.UNFREED, side).samples();
  }

  /** Whether more processes, or more of the same work, would leave as much more behind. */
  private boolean followsWork(Branches branches, Change change) {
    int added =
        runs.profile(runs.higher(change)[0]).info().runs()
            - runs.profile(runs.lower(change)[0]).info().runs();

    double calls =
        (double) branches.cost(Cost.ALLOCATED, runs.higher(change)).bytes()
            / (double) branches.cost(Cost.ALLOCATED, runs.lower(change)).bytes();
    double slack = 1 + criteria.thresholds().minPercent() / 100;
    double factor = Math.min(calls, Math.max(work.ratio(change).most(), 1 + added));
    return factor > slack
        && (double) change.higher().bytes()
            <= (double) change.lower().bytes() * factor * slack
                + runs.samplingError(change.before(), change.after());
  }

  /** Whether the lower side did so little work that sampling could have missed the same leak. */
  private boolean mayHaveGoneUnsampled(Change change) {
    long interval = runs.profile(runs.lower(change)[0]).info().interval();
    double ratio = work.ratio(change).least();
    return runs.areFew()
        && ratio > 1
        && (double) change.higher().bytes() < ratio * SAMPLES_DUE * (double) interval;
  }
}
