package nativemem.compare;

import com.carrotsearch.hppc.LongHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Analysis;
import nativemem.attribution.Function;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Resource;
import nativemem.findings.Finding;
import nativemem.findings.Findings;
import nativemem.findings.Trend;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.Measure;
import nativemem.profile.Usage;
import org.jspecify.annotations.Nullable;

/** A change, named by the frames that all its notable branches share. */
public final class Cause {
  /**
   * What the side with more shows, in its median run.
   *
   * @param stack the one whose lines are shown
   * @param objects how many more threads or class loaders there are; null for anything else
   */
  public record Evidence(
      Analysis run,
      boolean isCandidates,
      int stack,
      Usage usage,
      Trend trend,
      @Nullable Long objects) {}

  public final Owner owner;
  public final Change change;

  private final Runs runs;
  private final Branches branches;
  private final @Nullable Function fork;
  private @Nullable List<Branch> notable;

  Cause(Runs runs, Branches branches, Change change, @Nullable Function fork) {
    this(Owner.APPLICATION, change, runs, branches, fork);
  }

  /** A change of a total, which has no place. */
  Cause(Runs runs, Owner owner, Change change) {
    this(owner, change, runs, new Branches(List.of()), null);
  }

  private Cause(Owner owner, Change change, Runs runs, Branches branches, @Nullable Function fork) {
    this.owner = owner;
    this.change = change;
    this.runs = runs;
    this.branches = branches;
    this.fork = fork;
  }

  /** The branches that hold all but a negligible part of the change, the most changed first. */
  private List<Branch> notable() {
    if (notable == null) {
      Map<Branch, Long> rises = new LinkedHashMap<>();
      int sign = change.sign();
      for (Branch branch : branches.list()) {
        Branches one = Branches.of(branch);
        rises.put(
            branch,
            change.standing() != Standing.BELOW_THRESHOLDS
                ? Math.max(0, sign * one.rise(change.measure(), runs))
                : one.amount(change.measure(), runs.candidate[0]).bytes());
      }
      double left =
          (1 - Causes.NEGLIGIBLE_SHARE)
              * (double) rises.values().stream().mapToLong(Long::longValue).sum();
      notable = new ArrayList<>();
      for (Map.Entry<Branch, Long> rise :
          rises.entrySet().stream()
              .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
              .toList()) {
        if (left > 0 || notable.isEmpty()) {
          notable.add(rise.getKey());
          left -= (double) rise.getValue();
        }
      }
    }
    return notable;
  }

  /** The reader's own frames that name it; none for a total, a pool, or a thinly spread change. */
  public List<Function> own() {
    return notable().isEmpty() || isPool()
        ? List.of()
        : notable().get(0).route.named(sharedDepth(), fork);
  }

  /** The way from the allocator to the reader's code, if there is only one. */
  public List<Function> inner() {
    Branch first = notable().get(0);
    List<Function> inner = new ArrayList<>(first.route.inner());
    notable().forEach(branch -> inner.retainAll(branch.route.inner()));
    return inner;
  }

  /** The function that allocates, if there is only one. */
  public @Nullable Function leaf() {
    Branch first = notable().get(0);
    return !first.is(Resource.Nature.JVM_OBJECT)
            && notable().stream().allMatch(branch -> branch.leaf.equals(first.leaf))
        ? first.leaf
        : null;
  }

  private int sharedDepth() {
    List<Function> first = notable().get(0).route.own();
    int shared = first.size();
    for (Branch branch : notable()) {
      List<Function> own = branch.route.own();
      int same = 0;
      while (same < Math.min(shared, own.size()) && own.get(same).equals(first.get(same))) {
        same++;
      }
      shared = same;
    }
    return shared;
  }

  /** The different callers of the last frame that names it, or the first users of a pool. */
  public List<Function> callers() {
    if (isTotal()) {
      return List.of();
    }
    boolean pool = isPool();
    int shared = pool ? 0 : sharedDepth();
    return notable().stream()
        .filter(branch -> !pool || (branch.route.own().get(0).isJava() && !branch.route.standsIn()))
        .map(branch -> branch.route.own())
        .filter(own -> own.size() > shared)
        .map(own -> own.get(shared))
        .distinct()
        .toList();
  }

  public @Nullable Resource resource() {
    return notable().isEmpty() || (sharedDepth() == 0 && !isPool())
        ? null
        : notable().get(0).route.resource();
  }

  boolean isPool() {
    return !isTotal()
        && notable().stream()
            .allMatch(
                branch ->
                    branch.route.isPool()
                        && branch.route.resource() == notable().get(0).route.resource());
  }

  /** What sort of fault it is; null unless blocks are left behind. */
  public Finding.@Nullable Kind kind() {
    if (change.measure() != Measure.UNFREED || notable().isEmpty()) {
      return null;
    }
    if (resource() == Resource.THREAD || resource() == Resource.CLASS_LOADER) {
      return resource() == Resource.THREAD
          ? Finding.Kind.THREAD_LEAK
          : Finding.Kind.CLASS_LOADER_LEAK;
    }
    return isPool()
        ? Finding.Kind.POOL
        : notable().get(0).isUnclosed() ? Finding.Kind.NEVER_CLOSED : Finding.Kind.LEAK;
  }

  public boolean isTotal() {
    return branches.list().isEmpty();
  }

  /** Its stacks in one of the runs that were compared. */
  public int[] stacks(Analysis run) {
    return branches.stacks(runs.all.indexOf(run));
  }

  /** Null for a total. */
  public @Nullable Evidence evidence() {
    if (notable().isEmpty()) {
      return null;
    }
    Branch first = notable().get(0);
    int[] side =
        change.standing() == Standing.BELOW_THRESHOLDS ? runs.candidate : runs.higher(change);
    int[] present = Arrays.stream(side).filter(run -> first.stacks[run].length > 0).toArray();
    if (present.length == 0) {
      return null;
    }
    int run = Runs.typical(present, each -> branches.amount(change.measure(), each).bytes());
    int[] stacks = branches.stacks(run);
    Long objects = null;
    if (first.is(Resource.Nature.JVM_OBJECT)) {
      objects =
          Runs.median(runs.candidate, each -> branches.objects(runs, each)).blocks()
              - Runs.median(runs.baseline, each -> branches.objects(runs, each)).blocks();
      // So few cannot have made it count: the loaders' jars did.
      objects = change.isReal() && Math.abs(objects) < Findings.MANY ? 0 : objects;
    }
    return new Evidence(
        runs.all.get(run),
        run >= runs.candidate[0],
        changedStack(first, run),
        runs.profile(run).usage(stacks),
        runs.trend(run, stacks),
        objects);
  }

  /**
   * One function can set up a pool on one line and leak on the next: passes over what both have.
   */
  private int changedStack(Branch branch, int run) {
    Cost leftBehind = branch.isUnclosed() ? Cost.COLLECTED : Cost.STRANDED;
    Cost cost =
        change.measure() == Measure.UNFREED ? leftBehind : Branch.totalCost(change.measure());
    int other = runs.lower(change)[0];
    LongHashSet unchanged = new LongHashSet();
    for (int stack : branch.stacks[other]) {
      unchanged.add(runs.profile(other).column(cost).bytes(stack));
    }
    Amounts column = runs.profile(run).column(cost);
    int[] fitting =
        Arrays.stream(branch.stacks[run])
            .filter(stack -> column.bytes(stack) > 0 && !unchanged.contains(column.bytes(stack)))
            .filter(stack -> column.bytes(stack) <= 2 * Math.abs(change.bytes()))
            .toArray();
    return runs.all.get(run).heaviest(fitting.length > 0 ? fitting : branch.stacks[run], cost);
  }
}
