package nativemem.compare;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Analysis;
import nativemem.attribution.Charge;
import nativemem.attribution.OwnCode;
import nativemem.attribution.Route;
import nativemem.attribution.Trace;
import nativemem.attribution.rules.Owner;

/**
 * The application's stacks that share a leaf and a whole {@link Route}, line numbers aside, in
 * every run.
 */
public final class Place {
  public final Route route;
  final Tally tally;
  final List<List<Charge>> chargesByRun = new ArrayList<>();
  private Charge heaviest;

  private Place(Route route, Charge first, int runs) {
    this.route = route;
    this.tally = new Tally(runs);
    this.heaviest = first;
    for (int run = 0; run < runs; run++) {
      chargesByRun.add(new ArrayList<>());
    }
  }

  static List<Place> of(List<Analysis> runs) {
    OwnCode ownCode = new OwnCode(runs);
    Map<List<Object>, Place> places = new LinkedHashMap<>();
    for (int run = 0; run < runs.size(); run++) {
      for (Charge charge : runs.get(run).charges()) {
        if (charge.trace().owner == Owner.APPLICATION) {
          Route route = Route.of(charge, ownCode);
          places
              .computeIfAbsent(
                  List.of(charge.trace().frames[0], route.inner(), route.own()),
                  unused -> new Place(route, charge, runs.size()))
              .add(run, charge);
        }
      }
    }
    return new ArrayList<>(places.values());
  }

  /** The stack that allocated the most. */
  public Trace trace() {
    return heaviest.trace();
  }

  /** Takes over the allocations that moved here from another place. */
  void absorb(Place other) {
    tally.add(other.tally);
    for (int run = 0; run < chargesByRun.size(); run++) {
      chargesByRun.get(run).addAll(other.chargesByRun.get(run));
    }
  }

  static Tally sum(List<Place> places, int runs) {
    Tally sum = new Tally(runs);
    for (Place place : places) {
      sum.add(place.tally);
    }
    return sum;
  }

  private void add(int run, Charge charge) {
    tally.add(run, charge.usage());
    chargesByRun.get(run).add(charge);
    if (charge.usage().allocated().bytes() > heaviest.usage().allocated().bytes()) {
      heaviest = charge;
    }
  }
}
