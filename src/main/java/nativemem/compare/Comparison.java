package nativemem.compare;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import nativemem.attribution.Analysis;
import nativemem.attribution.Function;
import nativemem.attribution.rules.Owner;
import nativemem.findings.Diagnosis;
import nativemem.findings.Examination;
import nativemem.findings.Finding;
import nativemem.profile.Cost;
import nativemem.profile.Measure;
import nativemem.profile.Usage;
import nativemem.profile.Warning;

/**
 * A baseline against a candidate, each of one or more runs.
 *
 * <p>Unfreed blocks are judged site by site, so that a fix cannot hide a new leak. Peak and
 * allocated bytes are judged on the application's total, and sites only explain that.
 */
public final class Comparison {
  public static final List<Measure> MOST_TELLING_FIRST =
      List.of(Measure.UNFREED, Measure.PEAK, Measure.ALLOCATED);

  public final List<Analysis> baseline;
  public final List<Analysis> candidate;
  public final Criteria criteria;

  /** Those that both sides know, most telling first. */
  public final List<Measure> measures;

  /** Each owner's change in each measure. The application is always there. */
  public final Map<Owner, List<Change>> byOwner = new EnumMap<>(Owner.class);

  /** Worse before better, then by measure and size. Only those that are real decide. */
  public final List<Cause> causes = new ArrayList<>();

  /** The candidate's leaks that the baseline has too. */
  public final List<Cause> sharedLeaks = new ArrayList<>();

  public final List<Moves.Move> moves;
  public final List<Warning> warnings;
  public final Verdict verdict;

  private final Runs runs;
  private final Branches branches;

  /** The branches of the causes that count. A leak also raises the peak, and is still one cause. */
  private final Set<Branch> blamed = new HashSet<>();

  /**
   * @param scaled whether the runs have been through {@link Scaling}
   * @param notes warnings about the inputs that the profiles do not hold
   */
  public Comparison(
      List<Analysis> baseline,
      List<Analysis> candidate,
      Criteria criteria,
      boolean scaled,
      List<Warning> notes) {
    this.baseline = baseline;
    this.candidate = candidate;
    this.criteria = criteria;
    this.runs = new Runs(baseline, candidate);
    boolean knowsFrees = runs.all.stream().allMatch(run -> run.profile().knows(Measure.UNFREED));
    this.measures = knowsFrees ? MOST_TELLING_FIRST : List.of(Measure.ALLOCATED);
    this.warnings =
        Mismatches.warnings(
            runs.all, baseline.size(), scaled, !measures.containsAll(criteria.failOn()));
    warnings.addAll(notes);
    this.branches = new Branches(Branch.of(runs));
    this.moves = Moves.settle(branches.list(), runs, criteria.thresholds().minBytes());
    compareApplication();
    compareOtherOwners();
    if (knowsFrees) {
      findSharedLeaks();
    }
    causes.sort(
        Comparator.<Cause, Boolean>comparing(cause -> cause.change.bytes() < 0)
            .thenComparingInt(cause -> measures.indexOf(cause.change.measure()))
            // A leak can pin a pool, and is then the thing to fix.
            .thenComparing(Cause::isPool)
            .thenComparingLong(cause -> -Math.abs(cause.change.bytes())));
    this.verdict = Verdict.of(warnings, anyReal(1), anyReal(-1));
  }

  private boolean anyReal(int sign) {
    return causes.stream().anyMatch(cause -> cause.change.isReal() && cause.change.sign() == sign);
  }

  private void compareApplication() {
    NewTests newTests = new NewTests(runs);
    Work work = new Work(runs, branches);
    Branches own = branches.where(branch -> branch.route.owner() == Owner.APPLICATION);
    List<Change> totals = new ArrayList<>();
    for (Measure measure : measures) {
      Cost cost = Branch.totalCost(measure);
      Change total = runs.compare(measure, run -> own.cost(cost, run), criteria.thresholds());
      if (measure == Measure.UNFREED) {
        for (Causes.Found found :
            find(branches, measure, new UnfreedRule(runs, criteria, newTests, work, branches))) {
          add(found, found.change().standing());
        }
        total =
            total.isReal() && !anyReal(total.sign())
                ? total.with(causes.isEmpty() ? Standing.IN_FLIGHT : Standing.BY_SITE)
                : total;
      } else if (total.isReal()) {
        if (measure == Measure.PEAK) {
          total = total.with(new PeakRule(runs, criteria, newTests, work).standing(own, total));
        }
        explain(total, own);
      }
      totals.add(total.with(chosen(measure, total.standing())));
    }
    byOwner.put(Owner.APPLICATION, totals);
  }

  private List<Causes.Found> find(Branches among, Measure measure, Causes.Rule rule) {
    return Causes.among(among, runs, measure, criteria.thresholds().minPercent(), rule);
  }

  private Standing chosen(Measure measure, Standing standing) {
    return standing == Standing.REAL && !criteria.failOn().contains(measure)
        ? Standing.NOT_CHOSEN
        : standing;
  }

  private void add(Causes.Found found, Standing standing) {
    Change change = found.change().with(chosen(found.change().measure(), standing));
    causes.add(new Cause(runs, found.branches(), change, found.fork()));
    if (change.isReal()) {
      blamed.addAll(found.branches().list());
    }
  }

  /** Names the sites behind a change of the total, and gives them its standing. */
  private void explain(Change total, Branches own) {
    if (total.standing() == Standing.AS_UNFREED) {
      return;
    }
    Measure measure = total.measure();
    long size = Math.abs(total.bytes());
    Thresholds notable =
        new Thresholds(
            Math.round((double) size * Causes.NEGLIGIBLE_SHARE),
            criteria.thresholds().minPercent());
    boolean explained = false;
    for (Causes.Found found :
        find(
            own,
            measure,
            some -> runs.compare(measure, run -> some.amount(measure, run), notable))) {
      if (found.change().isReal() && found.change().sign() == total.sign()) {
        explained = true;
        long told =
            total.sign() * found.branches().where(blamed::contains).rise(Measure.UNFREED, runs);
        if (2 * told < Math.abs(found.change().bytes())) {
          add(found, total.standing());
        }
      }
    }
    Change whole = total.with(chosen(measure, total.standing()));
    if (!explained || (whole.isReal() && !anyReal(whole.sign()))) {
      causes.add(new Cause(runs, Owner.APPLICATION, whole));
    }
  }

  /** By owner only: which of the JVM's stacks holds a cached block differs on every run. */
  private void compareOtherOwners() {
    for (Owner owner : Owner.ALL) {
      List<Usage> totals = runs.all.stream().map(run -> run.ownedBy(owner).total()).toList();
      if (owner == Owner.APPLICATION
          || totals.stream().allMatch(run -> run.allocated().samples() == 0)) {
        continue;
      }
      List<Change> changes = new ArrayList<>();
      for (Measure measure : measures) {
        Change change =
            runs.compare(measure, run -> totals.get(run).get(measure.cost), criteria.thresholds());
        changes.add(change.with(chosen(measure, change.standing())));
        if (decides(owner) && change.standing() != Standing.BELOW_THRESHOLDS) {
          causes.add(new Cause(runs, owner, changes.get(changes.size() - 1)));
        }
      }
      byOwner.put(owner, changes);
    }
  }

  public boolean decides(Owner owner) {
    return owner == Owner.APPLICATION || (criteria.includesJvm() && owner.isJvm());
  }

  private void findSharedLeaks() {
    int run = runs.all.indexOf(typical(candidate, Measure.UNFREED));
    IntObjectHashMap<Branch> byStack = new IntObjectHashMap<>();
    for (Branch branch : branches.where(each -> !blamed.contains(each)).list()) {
      for (int stack : branch.stacks[run]) {
        byStack.put(stack, branch);
      }
    }
    for (Finding finding : new Examination(runs.all.get(run)).findings) {
      Finding.Blocks blocks = finding.blocks();
      if (blocks != null && finding.kind().diagnosis == Diagnosis.LEAK) {
        int[] stacks = blocks.objects() == null ? blocks.stacks() : blocks.site().stacks();
        Branches leaking =
            new Branches(
                Arrays.stream(stacks)
                    .filter(byStack::containsKey)
                    .mapToObj(byStack::get)
                    .distinct()
                    .toList());
        Change change =
            runs.compare(
                Measure.UNFREED,
                each -> leaking.amount(Measure.UNFREED, each),
                criteria.thresholds());
        if (change.before().samples() > 0
            && 2 * change.after().bytes()
                >= Math.min(
                    finding.bytes(), runs.profile(run).column(Cost.STRANDED).sum(stacks).bytes())) {
          List<Function> named = blocks.site().own();
          Change shared = change.with(Standing.BELOW_THRESHOLDS);
          sharedLeaks.add(new Cause(runs, leaking, shared, named.get(named.size() - 1)));
        }
      }
    }
  }

  /** The run of a side that is most typical of it: the median by the application's bytes. */
  public static Analysis typical(List<Analysis> side, Measure measure) {
    return side.get(
        Runs.typical(
            IntStream.range(0, side.size()).toArray(),
            run -> side.get(run).ownedBy(Owner.APPLICATION).total().get(measure.cost).bytes()));
  }

  /** The part of a run in which this cost is among what is compared as blocks left behind. */
  public Analysis leftBehindAs(Cost cost, Analysis run) {
    return part(run, branch -> branch.leftBehind().contains(cost));
  }

  /** The part of a run that is at either end of a move. */
  public Analysis moved(Analysis run) {
    return part(run, branch -> branch.moved);
  }

  private Analysis part(Analysis run, Predicate<Branch> test) {
    return run.where(IntHashSet.from(branches.where(test).stacks(runs.all.indexOf(run)))::contains);
  }
}
