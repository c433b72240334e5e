package nativemem.compare;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Analysis;
import nativemem.attribution.Function;
import nativemem.attribution.Route;
import nativemem.attribution.SiteTree;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Cost;

/**
 * The application's stacks that share a leaf and a whole {@link Route}, line numbers aside, in
 * every run.
 */
public final class Place {
  public final Route route;
  public final Function leaf;

  /** The stack that allocated the most. */
  public List<Function> frames = List.of();

  final Tally tally;
  final List<IntArrayList> stacksByRun = new ArrayList<>();

  private Place(Route route, Function leaf, int runs) {
    this.route = route;
    this.leaf = leaf;
    this.tally = new Tally(runs);
    for (int run = 0; run < runs; run++) {
      stacksByRun.add(new IntArrayList());
    }
  }

  static List<Place> of(List<Analysis> runs) {
    List<Analysis> applications = runs.stream().map(run -> run.ownedBy(Owner.APPLICATION)).toList();
    List<Place> places = new ArrayList<>();
    for (SiteTree root : SiteTree.of(applications)) {
      collect(root, applications, places);
    }
    return places;
  }

  private static void collect(SiteTree node, List<Analysis> runs, List<Place> into) {
    Map<Function, Place> byLeaf = new LinkedHashMap<>();
    Route route =
        new Route(
            Owner.APPLICATION,
            node.route.inner(),
            node.route.own().subList(0, node.depth),
            0,
            node.route.standsIn(),
            node.route.resource());
    for (int run = 0; run < runs.size(); run++) {
      for (int stack : node.endingHere(run)) {
        byLeaf
            .computeIfAbsent(
                runs.get(run).named().leaf(stack), leaf -> new Place(route, leaf, runs.size()))
            .stacksByRun
            .get(run)
            .add(stack);
      }
    }
    for (Place place : byLeaf.values()) {
      for (int run = 0; run < runs.size(); run++) {
        Analysis analysis = runs.get(run);
        int[] stacks = place.stacksByRun.get(run).toArray();
        if (stacks.length > 0) {
          place.tally.add(run, analysis.profile().usage(stacks));
          place.frames =
              analysis
                  .calls()
                  .frames(analysis.named().callNode(analysis.heaviest(stacks, Cost.ALLOCATED)));
        }
      }
      into.add(place);
    }
    for (SiteTree caller : node.callers()) {
      collect(caller, runs, into);
    }
  }

  /** Takes over the allocations that moved here from another place. */
  void absorb(Place other) {
    tally.add(other.tally);
    for (int run = 0; run < stacksByRun.size(); run++) {
      stacksByRun.get(run).addAll(other.stacksByRun.get(run));
    }
  }

  static Tally sum(List<Place> places, int runs) {
    Tally sum = new Tally(runs);
    for (Place place : places) {
      sum.add(place.tally);
    }
    return sum;
  }
}
