package nativemem.compare;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import nativemem.attribution.Function;
import nativemem.attribution.Route;
import nativemem.attribution.rules.Owner;
import nativemem.findings.Trend;
import nativemem.findings.Trends;
import nativemem.profile.Measure;
import nativemem.profile.Usage;
import org.jspecify.annotations.Nullable;

/**
 * Names the frame where each change of one measure arises.
 *
 * <p>Places form a tree: the reader's innermost function, what it calls, its callers, and last the
 * leaf. A change belongs to a function if all its branches changed alike, and otherwise to the
 * branches that did.
 */
final class Causes {
  private static final int LEAF_LEVEL = Route.MAX_OWN + 1;

  /** A place with less than this share of a change does not get to name it. */
  private static final double NAMING_SHARE = 0.02;

  private record Found(List<Place> places, Change change, @Nullable Function fork) {
    Found(List<Place> places, Change change) {
      this(places, change, null);
    }
  }

  private final Judge judge;
  private final Measure measure;

  private Causes(Judge judge, Measure measure) {
    this.judge = judge;
    this.measure = measure;
  }

  /** Every change that reaches the thresholds, including those that noise could explain. */
  static List<Cause> of(List<Place> places, Judge judge, Measure measure) {
    Causes finder = new Causes(judge, measure);
    List<Cause> causes = new ArrayList<>();
    for (Found found : finder.explain(places, 0)) {
      Cause cause = new Cause(Owner.APPLICATION, found.change, finder.naming(found), found.fork);
      boolean inFlight =
          measure == Measure.UNFREED && found.change.isReal() && finder.comesAndGoes(found);
      causes.add(inFlight ? cause.with(Change.Standing.IN_FLIGHT) : cause);
    }
    return causes;
  }

  private List<Found> explain(List<Place> places, int level) {
    List<Found> found = new ArrayList<>();
    Change whole = change(places);
    boolean alike = level > 0;
    if (level <= LEAF_LEVEL && (level == 0 || places.size() > 1) && couldMatter(places)) {
      Collection<List<Place>> branches = branches(places, level);
      if (branches.size() == 1 && level > 0) {
        return explain(places, level + 1);
      }
      for (List<Place> branch : branches) {
        for (Found each : explain(branch, level + 1)) {
          if (level <= Route.NEAR) {
            found.add(each);
          } else if (!isReshuffle(each.change, branches)) {
            found.add(forkingAt(level, each));
          }
        }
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

  /** Most of the tree is too small to hold a change, and need not be walked. */
  private boolean couldMatter(List<Place> places) {
    long most = 0;
    for (Usage run : Place.sum(places, judge.runs).runs) {
      most = Math.max(most, run.allocated().bytes());
    }
    return most >= judge.thresholds.minBytes();
  }

  /**
   * Far from the allocation, work passes between branches with every refactoring and with timing.
   * So there a change must be more than its siblings gave up along with their allocations.
   */
  private boolean isReshuffle(Change change, Collection<List<Place>> siblings) {
    int sign = Long.signum(change.bytes());
    long givenUp = 0;
    for (List<Place> sibling : siblings) {
      long allocated = judge.judge(Place.sum(sibling, judge.runs), Measure.ALLOCATED).bytes();
      givenUp += Math.max(0, Math.min(-sign * allocated, -sign * change(sibling).bytes()));
    }
    return 2 * givenUp >= Math.abs(change.bytes());
  }

  private static Found forkingAt(int level, Found found) {
    List<Function> own = found.places.get(0).route.own();
    return found.fork != null || level > own.size()
        ? found
        : new Found(found.places, found.change, own.get(level - 1));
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
          level == LEAF_LEVEL
              ? place.leaf
              : level == 1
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
  private boolean comesAndGoes(Found found) {
    boolean up = found.change.bytes() > 0;
    Tally tally = Place.sum(found.places, judge.runs);
    if (tally.runs[up ? 0 : judge.runs - 1].allocated().samples() == 0) {
      return false;
    }
    for (int run = up ? judge.baselineRuns : 0;
        run < (up ? judge.runs : judge.baselineRuns);
        run++) {
      IntArrayList stacks = new IntArrayList();
      for (Place place : found.places) {
        stacks.addAll(place.stacksByRun.get(run));
      }
      Trend.Kind kind = new Trends(judge.analyses.get(run)).of(stacks.toArray()).kind();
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
