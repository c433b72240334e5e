package nativemem.attribution;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.rules.Owner;

/** Groups a profile's stacks into sites. */
public final class Sites {
  /** With no caller above this share, the fault is in the function that they all call. */
  private static final double LEADING_CALLER_SHARE = 0.25;

  private static final double NEGLIGIBLE_SHARE = 0.01;

  private record Routed(Route route, Charge charge) {}

  private final List<Site> sites = new ArrayList<>();

  private Sites() {}

  /** Every site, in no particular order. Together they hold every stack once. */
  public static List<Site> of(Analysis analysis) {
    OwnCode ownCode = new OwnCode(List.of(analysis));
    Map<List<Object>, List<Routed>> groups = new LinkedHashMap<>();
    for (Charge charge : analysis.charges()) {
      Route route = Route.of(charge, ownCode);
      add(
          groups,
          Arrays.asList(route.owner().ordinal(), route.inner(), route.own().get(0), route.line()),
          new Routed(route, charge));
    }
    Sites found = new Sites();
    for (List<Routed> group : groups.values()) {
      found.splitByCaller(group, 1, group.get(0).route.own().subList(0, 1));
    }
    return found.sites;
  }

  /**
   * Tells the users of a shared helper apart, unless that would scatter one leak over many rows.
   * Past the nearest callers, it splits once more, and only to part those that free from the rest.
   */
  private void splitByCaller(List<Routed> group, int level, List<Function> shown) {
    Map<Integer, List<Routed>> byCaller = new LinkedHashMap<>();
    boolean near = false;
    for (Routed each : group) {
      List<Function> own = each.route.own();
      add(byCaller, level < own.size() ? own.get(level).id : -1, each);
      near |= each.route.isNear(level);
    }
    long total = 0;
    long most = 0;
    long least = Long.MAX_VALUE;
    int holders = 0;
    for (List<Routed> caller : byCaller.values()) {
      long unfreed = unfreed(caller);
      total += unfreed;
      most = Math.max(most, unfreed);
      least = Math.min(least, unfreed);
      holders += unfreed > 0 ? 1 : 0;
    }
    boolean forks = byCaller.size() > 1;
    if (most < total * LEADING_CALLER_SHARE
        || (forks && !near && least >= total * NEGLIGIBLE_SHARE)) {
      splitByTrend(group, shown, holders > 1 ? holders : 0);
      return;
    }
    for (Map.Entry<Integer, List<Routed>> caller : byCaller.entrySet()) {
      List<Routed> stacks = caller.getValue();
      if (caller.getKey() < 0) {
        splitByTrend(stacks, shown, 0);
        continue;
      }
      List<Function> longer = new ArrayList<>(shown);
      if (near || forks) {
        longer.add(stacks.get(0).route.own().get(level));
      }
      if (near || !forks) {
        splitByCaller(stacks, level + 1, longer);
      } else {
        splitByTrend(stacks, longer, 0);
      }
    }
  }

  /** One call into a library can set up a large table in one function, and leak in another. */
  private void splitByTrend(List<Routed> group, List<Function> shown, int callers) {
    Map<Function, List<Routed>> byLeaf = new LinkedHashMap<>();
    if (group.size() > 1 && group.get(0).route.owner() == Owner.APPLICATION) {
      for (Routed each : group) {
        add(byLeaf, each.charge.trace().frames[0], each);
      }
    }
    List<Routed> fixed = new ArrayList<>();
    List<Routed> rest = new ArrayList<>();
    boolean grows = false;
    for (List<Routed> leaf : byLeaf.size() > 1 ? byLeaf.values() : List.<List<Routed>>of()) {
      Site part = site(leaf, shown, callers);
      Trend.Kind trend = Trend.kindOf(part.live(), part.usage().unfreed());
      (trend == Trend.Kind.SET_UP_ONCE ? fixed : rest).addAll(leaf);
      grows |= trend == Trend.Kind.GROWING || trend == Trend.Kind.LEVELLED_OFF;
    }
    if (grows && unfreed(fixed) > unfreed(rest) * LEADING_CALLER_SHARE) {
      sites.add(site(fixed, shown, callers));
      sites.add(site(rest, shown, callers));
    } else {
      sites.add(site(group, shown, callers));
    }
  }

  private static long unfreed(List<Routed> group) {
    long unfreed = 0;
    for (Routed each : group) {
      unfreed += each.charge.usage().unfreed().bytes();
    }
    return unfreed;
  }

  private static Site site(List<Routed> group, List<Function> shown, int callers) {
    List<Charge> charges = new ArrayList<>(group.size());
    for (Routed each : group) {
      charges.add(each.charge);
    }
    return new Site(group.get(0).route, shown, callers, charges, Charge.sum(charges));
  }

  private static <K> void add(Map<K, List<Routed>> groups, K key, Routed routed) {
    groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(routed);
  }
}
