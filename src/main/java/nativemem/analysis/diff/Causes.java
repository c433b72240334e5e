package nativemem.analysis.diff;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import nativemem.analysis.Analysis;
import nativemem.analysis.Function;
import nativemem.analysis.Trend;
import nativemem.analysis.rules.Owner;
import nativemem.profile.History;
import nativemem.profile.Measure;

/**
 * Names the frame where each change of one measure arises.
 *
 * <p>Places form a tree: the reader's innermost function, what it calls, then its callers. A change
 * belongs to a function if all its branches changed alike, and otherwise to the branches that did.
 */
final class Causes {
  private static final int LEVELS = 4;

  /** A place with less than this share of a change does not get to name it. */
  private static final double NAMING_SHARE = 0.02;

  private record Found(List<Place> places, Change change) {}

  private final Judge judge;
  private final Measure measure;

  private Causes(Judge judge, Measure measure) {
    this.judge = judge;
    this.measure = measure;
  }

  /** Every change that reaches the thresholds, including those that noise could explain. */
  static List<Cause> of(List<Place> places, Judge judge, Measure measure, List<Analysis> runs) {
    Causes finder = new Causes(judge, measure);
    List<Cause> causes = new ArrayList<>();
    for (Found found : finder.explain(places, 0)) {
      Cause cause = new Cause(Owner.APPLICATION, found.change, finder.naming(found));
      boolean inFlight =
          measure == Measure.UNFREED && found.change.isReal() && finder.comesAndGoes(found, runs);
      causes.add(inFlight ? cause.with(Change.Standing.IN_FLIGHT) : cause);
    }
    return causes;
  }

  private List<Found> explain(List<Place> places, int level) {
    List<Found> found = new ArrayList<>();
    Change whole = change(places);
    boolean alike = level > 0;
    if (level < LEVELS && (level == 0 || places.size() > 1)) {
      for (List<Place> branch : branches(places, level)) {
        found.addAll(explain(branch, level + 1));
        alike = alike && changedAlike(change(branch), whole);
      }
    }
    for (Found each : found) {
      alike &= Long.signum(each.change.bytes()) == Long.signum(whole.bytes());
    }
    if (whole.isReal() && alike) {
      return List.of(new Found(places, whole));
    }
    // Many changes that are each too small, or too unsure, can add up to a real one.
    List<Found> real = found.stream().filter(each -> each.change.isReal()).toList();
    Found rest = without(places, real);
    if (rest.change.isReal()) {
      found = new ArrayList<>(real);
      found.add(rest);
    } else if (found.isEmpty() && whole.standing() != Change.Standing.BELOW_THRESHOLDS) {
      found.add(new Found(places, whole));
    }
    return found;
  }

  /** A branch that ran on both sides without changing shows that the fault is not in the stem. */
  private boolean changedAlike(Change branch, Change whole) {
    long inDirection = branch.bytes() * Long.signum(whole.bytes());
    boolean negligible =
        Math.max(branch.before().bytes(), branch.after().bytes())
            < Math.abs(whole.bytes()) * NAMING_SHARE;
    return negligible
        || inDirection * 100.0 > judge.thresholds.minPercent() * branch.before().bytes();
  }

  private Found without(List<Place> places, List<Found> explained) {
    Set<Place> taken = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Found each : explained) {
      taken.addAll(each.places);
    }
    List<Place> rest = new ArrayList<>(places);
    rest.removeIf(taken::contains);
    return new Found(rest, change(rest));
  }

  private static Collection<List<Place>> branches(List<Place> places, int level) {
    Map<Object, List<Place>> branches = new LinkedHashMap<>();
    for (Place place : places) {
      List<Function> own = place.route.own();
      Object key =
          level == 1
              ? place.route.inner()
              : own.subList(0, Math.min(own.size(), Math.max(1, level)));
      branches.computeIfAbsent(key, unused -> new ArrayList<>()).add(place);
    }
    return branches.values();
  }

  private List<Place> naming(Found found) {
    IdentityHashMap<Place, Long> moved = new IdentityHashMap<>();
    long most = 0;
    for (Place place : found.places) {
      long bytes = judge.judge(place.tally, measure).bytes() * Long.signum(found.change.bytes());
      moved.put(place, bytes);
      most = Math.max(most, bytes);
    }
    double least = Math.max(1, most * NAMING_SHARE);
    return found.places.stream()
        .filter(place -> moved.getOrDefault(place, 0L) >= least)
        .sorted(Comparator.comparingLong(place -> -moved.getOrDefault(place, 0L)))
        .toList();
  }

  /** Whether the side that ends higher was as high before and came down, in all its runs. */
  private boolean comesAndGoes(Found found, List<Analysis> runs) {
    boolean up = found.change.bytes() > 0;
    Tally tally = Place.sum(found.places, judge.runs);
    if (tally.runs[up ? 0 : judge.runs - 1].allocated().samples() == 0) {
      return false;
    }
    for (int run = up ? judge.baselineRuns : 0;
        run < (up ? judge.runs : judge.baselineRuns);
        run++) {
      List<History> histories = new ArrayList<>();
      for (Place place : found.places) {
        place.chargesByRun.get(run).forEach(charge -> histories.add(charge.history()));
      }
      Trend.Kind kind =
          Trend.of(
                  History.sum(histories),
                  tally.runs[run].unfreed(),
                  runs.get(run).profile().info().durationNanos(),
                  false)
              .kind();
      if (kind != Trend.Kind.RISES_AND_FALLS && kind != Trend.Kind.FREED) {
        return false;
      }
    }
    return true;
  }

  private Change change(List<Place> places) {
    return judge.judge(
        places.size() == 1 ? places.get(0).tally : Place.sum(places, judge.runs), measure);
  }
}
