package nativemem.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import nativemem.attribution.Function;
import nativemem.attribution.Route;
import nativemem.attribution.rules.Resource;
import nativemem.profile.Cost;
import nativemem.profile.Measure;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the changes of one measure arise.
 *
 * <p>Each branch is judged by itself, so that no neighbour can hide it. Those that changed too
 * little are added up and judged again, caller by caller, up to the reader's innermost function. If
 * every caller of a function changed alike, they are one cause, at that function.
 */
final class Causes {
  /** What has less than this share of a change has no say in where it arises. */
  static final double NEGLIGIBLE_SHARE = 0.05;

  /** Says how some branches changed together, and whether that counts. */
  interface Rule {
    Change judge(Branches branches);
  }

  /** With a {@code fork}, that distant caller sets it apart from branches that did not change. */
  record Found(Branches branches, Change change, @Nullable Function fork) {}

  private final Runs runs;
  private final Measure measure;
  private final Rule rule;
  private final Thresholds anySize;

  private Causes(Runs runs, Measure measure, double minPercent, Rule rule) {
    this.runs = runs;
    this.measure = measure;
    this.rule = rule;
    this.anySize = new Thresholds(0, minPercent);
  }

  /** Every change that reaches the thresholds, including those that do not count. */
  static List<Found> among(Branches all, Runs runs, Measure measure, double minPercent, Rule rule) {
    Causes causes = new Causes(runs, measure, minPercent, rule);
    List<Found> found = new ArrayList<>();
    for (Branches site : all.by(Causes::site)) {
      if (site.first().route.isPool()) {
        causes.addRest(site, found, new ArrayList<>(), true);
      } else {
        found.addAll(causes.under(site, 1));
      }
    }
    Branches plain =
        all.where(branch -> !branch.route.isPool() && !branch.is(Resource.Nature.JVM_OBJECT));
    causes.addRest(plain, found, found, false);
    return found;
  }

  /** A pool is one thing whoever fills it, and so is one function's use of one library. */
  private static List<?> site(Branch branch) {
    Route route = branch.route;
    if (route.isPool()) {
      return Arrays.asList(route.resource());
    }
    return Arrays.asList(
        route.own().get(0),
        branch.is(Resource.Nature.JVM_OBJECT) ? route.resource() : route.library());
  }

  /** These branches share so many of the reader's frames. */
  private List<Found> under(Branches branches, int depth) {
    List<Found> found = new ArrayList<>();
    if (branches.list().size() == 1) {
      addRest(branches, found, found, true);
      return found;
    }
    List<Branches> callers =
        branches.by(
            branch ->
                branch.route.own().subList(depth, Math.min(depth + 1, branch.route.own().size())));
    for (Branches caller : callers) {
      List<Function> own = caller.first().route.own();
      for (Found each : own.size() > depth ? under(caller, depth + 1) : byLeaf(caller)) {
        boolean forks = each.fork == null && callers.size() > 1 && own.size() > depth;
        found.add(forks ? new Found(each.branches, each.change, own.get(depth)) : each);
      }
    }
    if (callers.size() > 1) {
      addRest(branches, found, found, true);
      for (int sign : new int[] {1, -1}) {
        if (changedAlike(callers, sign)) {
          join(branches, found, sign);
        }
      }
    }
    return found;
  }

  /** The several allocations behind one object are one cause. */
  private List<Found> byLeaf(Branches branches) {
    List<Found> found = new ArrayList<>();
    for (Branch branch : branches.list()) {
      addRest(Branches.of(branch), found, new ArrayList<>(), true);
    }
    if (branches.list().size() > 1) {
      addRest(branches, found, found, true);
      join(branches, found, 1);
      join(branches, found, -1);
    }
    return found;
  }

  /** Judges together the branches that changed and are not yet explained. */
  private void addRest(
      Branches branches, List<Found> found, List<Found> earlier, boolean keepDoubts) {
    Branches rest =
        branches.list().size() == 1 && earlier.isEmpty()
            ? branches
            : unexplained(branches, earlier);
    if (rest.list().isEmpty()) {
      return;
    }
    Change change = rule.judge(rest);
    if (change.isReal() || (keepDoubts && change.standing() != Standing.BELOW_THRESHOLDS)) {
      earlier.removeIf(Causes::needsMoreSamples);
      found.add(new Found(rest, change, null));
    }
  }

  private static boolean needsMoreSamples(Found found) {
    return found.change.standing() == Standing.SAMPLING;
  }

  private Branches unexplained(Branches branches, List<Found> found) {
    Set<Branch> explained = new HashSet<>();
    for (Found each : found) {
      if (!needsMoreSamples(each)) {
        explained.addAll(each.branches.list());
      }
    }
    return branches.where(
        branch -> !explained.contains(branch) && (branch.route.isPool() || direction(branch) != 0));
  }

  private int direction(Branch branch) {
    long before = Runs.median(runs.baseline, run -> branch.amount(measure, run)).bytes();
    long after = Runs.median(runs.candidate, run -> branch.amount(measure, run)).bytes();
    return anySize.areReached(before, after) ? Long.signum(after - before) : 0;
  }

  /** A caller that ran without changing shows that the fault is not in the function it calls. */
  private boolean changedAlike(List<Branches> callers, int sign) {
    long[] rises =
        callers.stream().mapToLong(caller -> sign * caller.rise(measure, runs)).toArray();
    double negligible = NEGLIGIBLE_SHARE * Arrays.stream(rises).max().orElse(0);
    int changed = 0;
    for (int at = 0; at < rises.length; at++) {
      if (rises[at] > negligible) {
        changed++;
      } else if (rises[at] >= -negligible
          && callers.get(at).cost(Cost.ALLOCATED, sign > 0 ? runs.candidate : runs.baseline).bytes()
              > Math.max(negligible, 2.0 * (double) Math.abs(rises[at]))) {
        return false;
      }
    }
    return changed > 1;
  }

  /**
   * Makes one cause of those that count in this direction, and of smaller changes that go along.
   */
  private void join(Branches branches, List<Found> found, int sign) {
    Predicate<Found> joins = each -> each.change.isReal() && each.change.sign() == sign;
    if (found.stream().noneMatch(joins)) {
      return;
    }
    List<Branch> all =
        new ArrayList<>(
            unexplained(branches, found).where(branch -> direction(branch) == sign).list());
    found.stream().filter(joins).forEach(each -> all.addAll(each.branches.list()));
    found.removeIf(joins.or(each -> needsMoreSamples(each) && each.change.sign() == sign));
    Branches joined = new Branches(all);
    Change change = runs.compare(measure, run -> joined.amount(measure, run), anySize);
    found.add(new Found(joined, change.with(Standing.REAL), null));
  }
}
