package nativemem.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Analysis;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Measure;
import nativemem.profile.Warning;

/**
 * A baseline against a candidate, each of one or more runs.
 *
 * <p>Unfreed bytes are judged site by site, so that a fix cannot hide a new leak. Allocated and
 * peak bytes are judged on the application's total, and sites only explain that.
 */
public final class Comparison {
  /** When a peak moves to another moment, whatever else is live then changes too, by a little. */
  private static final double EXPLAINING_SHARE = 0.05;

  public final List<Analysis> baseline;
  public final List<Analysis> candidate;
  public final Thresholds thresholds;

  /** Whether the JVM's own memory also decides the verdict. */
  public final boolean includesJvm;

  /** Those that both sides know, most telling first. */
  public final List<Measure> measures;

  /** Each owner's change in each measure. The application is always there. */
  public final Map<Owner, List<Change>> byOwner = new EnumMap<>(Owner.class);

  /** Worse before better, then by measure and size. Only those that are real decide. */
  public final List<Cause> causes = new ArrayList<>();

  public final List<Moves.Move> moves;
  public final List<Warning> warnings;
  public final Verdict verdict;

  private final List<Analysis> runs = new ArrayList<>();
  private final Judge judge;

  /** With {@code scaled}, the runs have been through {@link Scaling}. */
  public Comparison(
      List<Analysis> baseline,
      List<Analysis> candidate,
      Thresholds thresholds,
      boolean includesJvm,
      boolean scaled) {
    this.baseline = baseline;
    this.candidate = candidate;
    this.thresholds = thresholds;
    this.includesJvm = includesJvm;
    this.judge = new Judge(baseline, candidate, thresholds);
    runs.addAll(baseline);
    runs.addAll(candidate);
    boolean knowsFrees = runs.stream().allMatch(run -> run.profile().knows(Measure.UNFREED));
    this.measures =
        knowsFrees
            ? List.of(Measure.UNFREED, Measure.PEAK, Measure.ALLOCATED)
            : List.of(Measure.ALLOCATED);
    this.warnings = Mismatches.warnings(runs, baseline.size(), scaled);
    compareOwners();
    List<Place> places = Place.of(runs);
    this.moves = Moves.settle(places, judge, knowsFrees);
    for (Change total : byOwner.getOrDefault(Owner.APPLICATION, List.of())) {
      addCauses(total, Causes.of(places, judge, total.measure()));
    }
    if (includesJvm) {
      addJvmCauses();
    }
    causes.sort(
        Comparator.<Cause, Boolean>comparing(cause -> cause.change().bytes() < 0)
            .thenComparingInt(cause -> measures.indexOf(cause.change().measure()))
            .thenComparingLong(cause -> -Math.abs(cause.change().bytes())));
    this.verdict = Verdict.of(warnings, anyReal(1), anyReal(-1));
  }

  private boolean anyReal(int sign) {
    return causes.stream()
        .anyMatch(cause -> cause.change().isReal() && Long.signum(cause.change().bytes()) == sign);
  }

  private void compareOwners() {
    Map<Owner, Tally> tallies = new EnumMap<>(Owner.class);
    tallies.put(Owner.APPLICATION, new Tally(runs.size()));
    for (int run = 0; run < runs.size(); run++) {
      for (Map.Entry<Owner, Analysis> owner : runs.get(run).byOwner().entrySet()) {
        tallies
            .computeIfAbsent(owner.getKey(), unused -> new Tally(runs.size()))
            .add(run, owner.getValue().total());
      }
    }
    for (Map.Entry<Owner, Tally> owner : tallies.entrySet()) {
      boolean application = owner.getKey() == Owner.APPLICATION;
      List<Change> changes = new ArrayList<>();
      for (Measure measure : measures) {
        Change change = judge.judge(owner.getValue(), measure, application);
        changes.add(change);
      }
      byOwner.put(owner.getKey(), changes);
    }
  }

  private void addCauses(Change total, List<Cause> found) {
    boolean explained = false;
    for (Cause cause : found) {
      boolean withTotal =
          total.isReal() && Long.signum(cause.change().bytes()) == Long.signum(total.bytes());
      boolean incidental =
          withTotal
              && total.measure() != Measure.UNFREED
              && Math.abs(cause.change().bytes()) < Math.abs(total.bytes()) * EXPLAINING_SHARE;
      explained |= withTotal && !incidental && cause.change().isReal();
      if (incidental || repeatsEarlierCause(cause)) {
        continue;
      }
      if (total.measure() == Measure.UNFREED || withTotal) {
        causes.add(cause);
      } else if (total.measure() == Measure.ALLOCATED && !total.isReal()) {
        causes.add(cause.change().isReal() ? cause.with(Change.Standing.TOTAL_UNCHANGED) : cause);
      }
    }
    boolean unlisted =
        total.isReal() ? !explained : total.standing() == Change.Standing.THREAD_TIMING;
    if (unlisted && total.measure() != Measure.UNFREED) {
      causes.add(new Cause(Owner.APPLICATION, total));
    }
  }

  /** A leak also raises the peak and the allocated bytes, and is still one cause. */
  private boolean repeatsEarlierCause(Cause cause) {
    long covered = 0;
    for (Cause earlier : causes) {
      if (earlier.change().measure() != cause.change().measure()
          && (earlier.change().isReal() || !cause.change().isReal())
          && !Collections.disjoint(earlier.places(), cause.places())) {
        covered += earlier.change().bytes() * Long.signum(cause.change().bytes());
      }
    }
    return 2 * covered >= Math.abs(cause.change().bytes());
  }

  /** By owner only: which of the JVM's stacks holds a cached block differs on every run. */
  private void addJvmCauses() {
    for (Map.Entry<Owner, List<Change>> owner : byOwner.entrySet()) {
      for (Change change : owner.getValue()) {
        if (owner.getKey().isJvm() && change.standing() != Change.Standing.BELOW_THRESHOLDS) {
          causes.add(new Cause(owner.getKey(), change));
        }
      }
    }
  }

  /** The run of a side that is most typical of it: the median by the application's bytes. */
  public static Analysis typical(List<Analysis> side, Measure measure) {
    if (side.size() == 1) {
      return side.get(0);
    }
    IdentityHashMap<Analysis, Long> bytes = new IdentityHashMap<>();
    for (Analysis run : side) {
      bytes.put(run, run.ownedBy(Owner.APPLICATION).total().get(measure.cost).bytes());
    }
    return side.stream()
        .sorted(Comparator.comparingLong(run -> bytes.getOrDefault(run, 0L)))
        .toList()
        .get((side.size() - 1) / 2);
  }
}
