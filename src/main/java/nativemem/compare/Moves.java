package nativemem.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import nativemem.attribution.Function;
import nativemem.attribution.Route;
import nativemem.profile.Amount;
import nativemem.profile.Cost;
import nativemem.profile.Measure;

/**
 * Finds allocations that only changed their path, as after a rename or through reflection.
 *
 * <p>Branches that lost most of their allocations are set against those that gained most of theirs,
 * through the same allocator. They moved if about as much arrived as left, with about as much
 * stranded, or if only the callers of one function changed. The two ends are then compared as one.
 * A fix that adds a free is no move, as its allocations stay.
 */
public final class Moves {
  /** One end of a move. */
  public record End(Route route, Function leaf) {}

  /** The bytes are those that arrived. */
  public record Move(End from, End to, long allocated, long unfreed) {}

  /**
   * What the ends must have in common beside their allocator. The surest matches are made first.
   */
  private enum Likeness {
    SAME_BYTES,
    SAME_FUNCTION,
    SAME_BLOCK_SIZE,
    ANY,
    /** Not even the allocator: a library may do the same work on its caller's thread or its own. */
    SAME_NATIVE_LEAF
  }

  private final Runs runs;
  private final Set<Branch> absorbed = new HashSet<>();

  /** By the routes of both ends, so that the many leaves under one call make one move. */
  private final Map<List<Route>, Move> found = new LinkedHashMap<>();

  private Moves(Runs runs) {
    this.runs = runs;
  }

  /** Joins the ends of each move into one of these branches, and lists the notable moves. */
  static List<Move> settle(List<Branch> branches, Runs runs, long minBytes) {
    Moves moves = new Moves(runs);
    Branches open = new Branches(branches).where(branch -> moves.shift(branch) != 0);
    for (Likeness likeness : Likeness.values()) {
      List<Branch> unmatched = new ArrayList<>();
      for (Branches alike : open.by(branch -> moves.key(branch, likeness))) {
        if (!moves.match(alike, likeness)) {
          unmatched.addAll(alike.list());
        }
      }
      open = new Branches(unmatched);
    }
    branches.removeIf(moves.absorbed::contains);
    return moves.found.values().stream()
        .filter(move -> move.allocated >= minBytes)
        .sorted(Comparator.comparingLong(move -> -move.allocated))
        .toList();
  }

  /** 1 if most of its allocations are new, -1 if most are gone, and otherwise 0. */
  private int shift(Branch branch) {
    long before = allocated(branch, runs.baseline).bytes();
    long after = allocated(branch, runs.candidate).bytes();
    return branch.route.isPool() ? 0 : after > 2 * before ? 1 : before > 2 * after ? -1 : 0;
  }

  private static Amount allocated(Branch branch, int[] side) {
    return Runs.median(side, run -> branch.usage[run].allocated());
  }

  private List<?> key(Branch branch, Likeness likeness) {
    Route route = branch.route;
    Amount made = allocated(branch, shift(branch) > 0 ? runs.candidate : runs.baseline);
    int sizeClass = Long.numberOfLeadingZeros(made.bytes() / Math.max(1, made.blocks()));
    // Where the reader's own code calls malloc, the leaf is what gets renamed.
    Function leaf = route.own().contains(branch.leaf) ? null : branch.leaf;
    Function allocator = route.inner().isEmpty() ? null : route.inner().get(0);
    return switch (likeness) {
      case SAME_BYTES -> Arrays.asList(allocator, leaf, made.bytes(), made.blocks());
      case SAME_FUNCTION -> Arrays.asList(allocator, leaf, sizeClass, route.own().get(0));
      case SAME_BLOCK_SIZE -> Arrays.asList(allocator, leaf, sizeClass);
      case ANY -> Arrays.asList(allocator);
      case SAME_NATIVE_LEAF -> List.of(branch.leaf.isJava() ? branch : branch.leaf);
    };
  }

  private boolean match(Branches alike, Likeness likeness) {
    Branches left = alike.where(branch -> shift(branch) < 0);
    Branches arrived = alike.where(branch -> shift(branch) > 0);
    if (left.list().isEmpty() || arrived.list().isEmpty()) {
      return false;
    }
    boolean onlyCallers = likeness == Likeness.SAME_FUNCTION && alike.list().size() == 2;
    if (!onlyCallers && !(cancels(alike, Cost.ALLOCATED) && cancels(alike, Cost.STRANDED))) {
      return false;
    }
    Branch from = heaviest(left, runs.baseline);
    Branch to = heaviest(arrived, runs.candidate);
    Move move =
        new Move(
            new End(from.route, from.leaf),
            new End(to.route, to.leaf),
            arrived.rise(Measure.ALLOCATED, runs),
            arrived.rise(Measure.UNFREED, runs));
    // With few samples, paths come and go by chance.
    if (move.allocated
        > runs.samplingError(Amount.ZERO, arrived.cost(Cost.ALLOCATED, runs.candidate))) {
      to.moved = true;
      found.merge(
          List.of(from.route, to.route),
          move,
          (a, b) -> new Move(a.from, a.to, a.allocated + b.allocated, a.unfreed + b.unfreed));
    }
    List<Branch> others = alike.where(branch -> !branch.equals(to)).list();
    to.absorb(others);
    absorbed.addAll(others);
    return true;
  }

  private boolean cancels(Branches ends, Cost cost) {
    Amount before = ends.cost(cost, runs.baseline);
    Amount after = ends.cost(cost, runs.candidate);
    long least = Math.min(before.bytes(), after.bytes());
    double slack = Runs.LUCK * least + (least == 0 ? 0 : runs.samplingError(before, after));
    return Math.abs(after.bytes() - before.bytes()) <= slack;
  }

  private static Branch heaviest(Branches among, int[] side) {
    return Collections.max(
        among.list(),
        Comparator.<Branch>comparingLong(
                branch -> Branches.of(branch).cost(Cost.STRANDED, side).bytes())
            .thenComparingLong(branch -> allocated(branch, side).bytes()));
  }
}
