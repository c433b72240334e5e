package nativemem.compare;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import nativemem.attribution.Function;
import nativemem.attribution.Route;
import nativemem.attribution.SiteTree;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Resource;
import nativemem.findings.Findings;
import nativemem.profile.Amount;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.Measure;
import nativemem.profile.Usage;

/**
 * The finest thing that is compared: the stacks of every run that end at one node of the {@link
 * SiteTree} and share a leaf. Lines do not part them, as they shift between versions of the code.
 * Stacks that strand the same in every run are a branch apart, so that a pool cannot dwarf a leak.
 */
final class Branch {
  private record Key(Function leaf, boolean steady) {}

  final Route route;
  final Function leaf;
  final int[][] stacks;
  final Usage[] usage;

  /** Whether it should be closed, and some run leaves that to the garbage collector. */
  private boolean unclosed;

  /** Whether it holds both ends of a move. */
  boolean moved;

  private Branch(Route route, Function leaf, int runs) {
    this.route = route;
    this.leaf = leaf;
    this.stacks = new int[runs][0];
    this.usage = new Usage[runs];
    Arrays.fill(usage, Usage.ZERO);
  }

  /** All that the application asked for. */
  static List<Branch> of(Runs runs) {
    List<Branch> branches = new ArrayList<>();
    for (SiteTree root : SiteTree.of(runs.all)) {
      if (root.route.isApplications()) {
        collect(root, runs, branches);
      }
    }
    return branches;
  }

  private static void collect(SiteTree node, Runs runs, List<Branch> into) {
    Route any = node.route;
    Route route =
        new Route(
            any.owner(),
            any.inner(),
            any.own().subList(0, node.depth),
            0,
            any.standsIn(),
            any.resource());
    Set<Long> steady = steadySizes(node, runs);
    Map<Key, Branch> byLeaf = new LinkedHashMap<>();
    for (int run = 0; run < runs.all.size(); run++) {
      Map<Key, IntArrayList> found = new LinkedHashMap<>();
      Amounts stranded = runs.profile(run).column(Cost.STRANDED);
      for (int stack : node.endingHere(run)) {
        // The dozen blocks behind a thread or a class loader are one thing.
        Key key =
            route.owner() == Owner.APPLICATION
                ? new Key(
                    runs.all.get(run).named().leaf(stack), steady.contains(stranded.bytes(stack)))
                : new Key(node.function(), false);
        found.computeIfAbsent(key, unused -> new IntArrayList()).add(stack);
      }
      for (Map.Entry<Key, IntArrayList> stacks : found.entrySet()) {
        Branch branch =
            byLeaf.computeIfAbsent(
                stacks.getKey(), key -> new Branch(route, key.leaf, runs.all.size()));
        branch.stacks[run] = stacks.getValue().toArray();
        branch.usage[run] = runs.profile(run).usage(branch.stacks[run]);
      }
    }
    for (Branch branch : byLeaf.values()) {
      branch.findUnclosed();
      into.add(branch);
    }
    for (SiteTree caller : node.callers()) {
      collect(caller, runs, into);
    }
  }

  /** The stranded sizes that some stack has in every run, as a pool that is set up does. */
  private static Set<Long> steadySizes(SiteTree node, Runs runs) {
    Set<Long> steady = new HashSet<>();
    for (int run = 0; run < runs.all.size(); run++) {
      Amounts stranded = runs.profile(run).column(Cost.STRANDED);
      Set<Long> sizes = new HashSet<>();
      for (int stack : node.endingHere(run)) {
        long bytes = stranded.bytes(stack);
        if (bytes >= Findings.MIN_BYTES && (run == 0 || steady.contains(bytes))) {
          sizes.add(bytes);
        }
      }
      steady = sizes;
    }
    return steady;
  }

  /** What some run closes by hand is closable, whether or not the rules know it. */
  private void findUnclosed() {
    boolean closable = is(Resource.Nature.CLOSABLE);
    for (Usage run : usage) {
      closable |=
          run.get(Cost.COLLECTED).samples() == 0
              && run.allocated().samples() >= Findings.MANY + 2 * run.unfreed().samples();
    }
    unclosed = closable && !route.isPool() && meetsCollector() && !isAlsoKept();
  }

  /**
   * Whether no run closes it, and some run keeps far more of it from the collector than another.
   */
  private boolean isAlsoKept() {
    long[] stranded =
        Arrays.stream(usage).mapToLong(run -> run.get(Cost.STRANDED).samples()).sorted().toArray();
    return Arrays.stream(usage).allMatch(Usage::isLeftToCollector)
        && stranded[stranded.length - 1]
            >= Findings.MANY + UnfreedRule.COLLECTOR_SPREAD * stranded[0];
  }

  boolean isUnclosed() {
    return unclosed;
  }

  boolean hasHiddenFrees() {
    return Arrays.stream(usage).anyMatch(Usage::hasHiddenFrees);
  }

  boolean meetsCollector() {
    return Arrays.stream(usage).anyMatch(run -> run.get(Cost.COLLECTED).samples() > 0);
  }

  boolean is(Resource.Nature nature) {
    return route.resource() != null && route.resource().nature == nature;
  }

  /**
   * What is compared under each measure. Of unfreed blocks that is the stranded ones, but all of a
   * pool's. Of an unclosed resource it is every block not closed, whenever the collector ran.
   */
  Amount amount(Measure measure, int run) {
    Usage of = usage[run];
    return switch (measure) {
      case ALLOCATED -> of.allocated();
      case PEAK -> of.get(Cost.APPLICATION_PEAK);
      case UNFREED -> {
        Amount sum = Amount.ZERO;
        for (Cost cost : leftBehind()) {
          sum = sum.plus(of.get(cost));
        }
        yield sum;
      }
    };
  }

  /** The column in which the application's total is compared. Its peak is its own. */
  static Cost totalCost(Measure measure) {
    return measure == Measure.PEAK ? Cost.APPLICATION_PEAK : measure.cost;
  }

  List<Cost> leftBehind() {
    return unclosed
        ? List.of(Cost.UNFREED, Cost.COLLECTED)
        : List.of(route.isPool() ? Cost.UNFREED : Cost.STRANDED);
  }

  /** Takes over the stacks of those that are the same allocations under other paths. */
  void absorb(List<Branch> others) {
    Branches all = new Branches(new ArrayList<>(others));
    all.list().add(this);
    for (int run = 0; run < usage.length; run++) {
      stacks[run] = all.stacks(run);
      for (Branch other : others) {
        usage[run] = usage[run].plus(other.usage[run]);
      }
    }
    findUnclosed();
  }
}
