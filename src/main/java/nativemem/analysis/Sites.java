package nativemem.analysis;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.profile.Usage;

/** Groups a profile's stacks into sites. */
public final class Sites {
  /** With no caller above this share, the fault is in the function that they all call. */
  private static final double LEADING_CALLER_SHARE = 0.25;

  private record Routed(Route route, Charge charge) {}

  private Sites() {}

  /** Every site, in no particular order. Together they hold every stack once. */
  public static List<Site> of(Analysis analysis) {
    OwnCode ownCode = new OwnCode(List.of(analysis));
    Map<List<Object>, List<Routed>> groups = new LinkedHashMap<>();
    for (Charge charge : analysis.charges()) {
      Route route = Route.of(charge, ownCode);
      add(
          groups,
          List.of(route.owner(), route.inner(), route.own().get(0), route.line()),
          new Routed(route, charge));
    }
    List<Site> sites = new ArrayList<>();
    for (List<Routed> group : groups.values()) {
      split(group, 1, sites);
    }
    return sites;
  }

  /**
   * Tells the users of a shared helper apart, unless that would scatter one leak over many rows.
   */
  private static void split(List<Routed> group, int ownFrames, List<Site> sites) {
    Map<Integer, List<Routed>> byCaller = new LinkedHashMap<>();
    for (Routed each : group) {
      List<Function> own = each.route.own();
      add(byCaller, ownFrames < own.size() ? own.get(ownFrames).id : -1, each);
    }
    long total = 0;
    long leading = 0;
    int holders = 0;
    for (List<Routed> caller : byCaller.values()) {
      long unfreed = 0;
      for (Routed each : caller) {
        unfreed += each.charge.usage().unfreed().bytes();
      }
      total += unfreed;
      leading = Math.max(leading, unfreed);
      holders += unfreed > 0 ? 1 : 0;
    }
    if (leading < total * LEADING_CALLER_SHARE) {
      sites.add(site(group, ownFrames, holders));
      return;
    }
    for (Map.Entry<Integer, List<Routed>> caller : byCaller.entrySet()) {
      if (caller.getKey() < 0) {
        sites.add(site(caller.getValue(), ownFrames, 0));
      } else {
        split(caller.getValue(), ownFrames + 1, sites);
      }
    }
  }

  private static Site site(List<Routed> group, int ownFrames, int callers) {
    List<Charge> charges = new ArrayList<>(group.size());
    Usage usage = Usage.ZERO;
    for (Routed each : group) {
      charges.add(each.charge);
      usage = usage.plus(each.charge.usage());
    }
    return new Site(group.get(0).route, ownFrames, callers, charges, usage);
  }

  private static <K> void add(Map<K, List<Routed>> groups, K key, Routed routed) {
    groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(routed);
  }
}
