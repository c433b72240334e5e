package nativemem.compare;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import nativemem.attribution.Function;
import nativemem.attribution.Route;
import nativemem.profile.Measure;
import nativemem.profile.Method;

/**
 * Finds allocations that only changed their path, as after a rename or through reflection.
 *
 * <p>A fix here and a new leak there also cancel out. What sets a move apart is that the
 * allocations themselves went over: as many calls and bytes, with as much left unfreed.
 */
public final class Moves {
  /** Allocations that left one place for another. The bytes are those that arrived. */
  public record Move(Place from, Place to, long allocated, long unfreed) {}

  private static final double TOLERANCE = 0.05;
  private static final int SLACK_BYTES = 4096;

  /** Bounds the search for pairs. Smaller moves are still found in bulk. */
  private static final int MAX_CANDIDATES = 500;

  /** Fewer blocks than this are a pool or cache, charged to whichever caller came first. */
  private static final int MIN_LEAKED_BLOCKS = 8;

  private record Shift(List<Place> places, Change allocated, Change unfreed) {
    Place first() {
      return places.get(0);
    }
  }

  private final Judge judge;
  private final boolean knowsFrees;
  private final BitSet inCandidate = new BitSet();
  private final Set<Place> left = Collections.newSetFromMap(new IdentityHashMap<>());

  /** By the routes of both ends, so that the many leaves under one call make one move. */
  private final Map<List<Object>, Move> found = new LinkedHashMap<>();

  private Moves(Judge judge, boolean knowsFrees, List<Place> places) {
    this.judge = judge;
    this.knowsFrees = knowsFrees;
    for (Place place : places) {
      if (!place.stacksByRun.get(judge.runs - 1).isEmpty()) {
        for (Function own : place.route.own()) {
          inCandidate.set(own.id);
        }
      }
    }
  }

  /** Merges each place that was left into the one it was left for, and lists the notable moves. */
  static List<Move> settle(List<Place> places, Judge judge, boolean knowsFrees) {
    Moves moves = new Moves(judge, knowsFrees, places);
    List<Shift> losses = new ArrayList<>();
    List<Shift> gains = new ArrayList<>();
    for (Place place : places) {
      Shift shift = moves.shift(List.of(place));
      if (shift.allocated.bytes() != 0) {
        (shift.allocated.bytes() < 0 ? losses : gains).add(shift);
      }
    }
    Comparator<Shift> largestFirst =
        (a, b) -> Long.compare(Math.abs(b.allocated.bytes()), Math.abs(a.allocated.bytes()));
    losses.sort(largestFirst);
    gains.sort(largestFirst);
    moves.matchPairs(losses, gains);
    moves.matchInBulk(losses, gains);
    places.removeIf(moves.left::contains);
    return moves.found.values().stream()
        .filter(move -> move.allocated >= judge.thresholds.minBytes())
        .toList();
  }

  private void matchPairs(List<Shift> losses, List<Shift> gains) {
    for (int l = 0; l < Math.min(losses.size(), MAX_CANDIDATES); l++) {
      Shift loss = losses.get(l);
      int best = -1;
      for (int g = 0; g < Math.min(gains.size(), MAX_CANDIDATES); g++) {
        if (isMove(loss, gains.get(g))
            && (best < 0 || shared(loss, gains.get(g)) > shared(loss, gains.get(best)))) {
          best = g;
        }
      }
      if (best >= 0) {
        record(losses.remove(l--), gains.remove(best));
      }
    }
  }

  /**
   * One method split into several, or several joined: all that vanished against all that is new.
   */
  private void matchInBulk(List<Shift> losses, List<Shift> gains) {
    Map<Object, List<Place>> vanished = byAllocator(losses, true);
    for (Map.Entry<Object, List<Place>> appeared : byAllocator(gains, false).entrySet()) {
      List<Place> gone = vanished.get(appeared.getKey());
      if (gone != null && isMove(shift(gone), shift(appeared.getValue()))) {
        record(shift(gone), shift(appeared.getValue()));
      }
    }
  }

  private static Map<Object, List<Place>> byAllocator(List<Shift> shifts, boolean vanished) {
    Map<Object, List<Place>> groups = new LinkedHashMap<>();
    for (Shift shift : shifts) {
      if ((vanished ? shift.allocated.after() : shift.allocated.before()).samples() == 0) {
        groups
            .computeIfAbsent(allocator(shift.first()), unused -> new ArrayList<>())
            .add(shift.first());
      }
    }
    return groups;
  }

  /** Empty where the reader's own code calls malloc. */
  private static List<Function> allocator(Place place) {
    return place.route.inner().subList(0, Math.min(1, place.route.inner().size()));
  }

  private boolean isMove(Shift loss, Shift gain) {
    if (!cancel(loss.allocated, gain.allocated)
        || (knowsFrees && !cancel(loss.unfreed, gain.unfreed))) {
      return false;
    }
    Place from = loss.first();
    Place to = gain.first();
    boolean sameAllocator =
        allocator(from).equals(allocator(to))
            || from.leaf.equals(to.leaf)
            || from.route.own().get(0).equals(to.route.own().get(0));
    boolean leaks =
        knowsFrees
            && gain.unfreed.after().blocks() - gain.unfreed.before().blocks() >= MIN_LEAKED_BLOCKS;
    boolean loadShifted =
        loss.allocated.after().samples() > 0 && gain.allocated.before().samples() > 0;
    return sameAllocator
        && (!leaks
            || loadShifted
            || to.frames.get(to.frames.size() - 1).kind == Method.Kind.CUT
            || !livesOnElsewhere(from, to));
  }

  /** A method that still runs, but no longer on the way to these blocks, was fixed, not renamed. */
  private boolean livesOnElsewhere(Place from, Place to) {
    List<Function> newStack = to.frames;
    for (Function own : from.route.own()) {
      if (!newStack.contains(own)) {
        return inCandidate.get(own.id);
      }
    }
    return false;
  }

  private boolean cancel(Change loss, Change gain) {
    double sampling = Math.hypot(judge.samplingError(loss), judge.samplingError(gain));
    if (Math.abs(loss.bytes() + gain.bytes())
        > Math.max(SLACK_BYTES, Math.abs(gain.bytes()) * TOLERANCE + sampling)) {
      return false;
    }
    long lost = loss.before().blocks() - loss.after().blocks();
    long gained = gain.after().blocks() - gain.before().blocks();
    double share = TOLERANCE + sampling / Math.max(1, Math.abs(gain.bytes()));
    return Math.abs(gain.bytes()) <= SLACK_BYTES
        || Math.abs(lost - gained) <= Math.abs(gained) * share + 1;
  }

  private static int shared(Shift loss, Shift gain) {
    int shared = 0;
    for (Function own : loss.first().route.own()) {
      shared += gain.first().route.own().contains(own) ? 1 : 0;
    }
    return shared;
  }

  private void record(Shift loss, Shift gain) {
    Route from = loss.first().route;
    Route to = gain.first().route;
    found.merge(
        List.of(from.inner(), from.own(), to.inner(), to.own()),
        new Move(loss.first(), gain.first(), gain.allocated.bytes(), gain.unfreed.bytes()),
        (a, b) -> new Move(a.from, a.to, a.allocated + b.allocated, a.unfreed + b.unfreed));
    for (List<Place> places : List.of(loss.places, gain.places.subList(1, gain.places.size()))) {
      for (Place place : places) {
        gain.first().absorb(place);
        left.add(place);
      }
    }
  }

  private Shift shift(List<Place> places) {
    Tally tally = Place.sum(places, judge.runs);
    return new Shift(
        places, judge.judge(tally, Measure.ALLOCATED), judge.judge(tally, Measure.UNFREED));
  }
}
