package nativemem.findings;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Analysis;
import nativemem.attribution.Function;
import nativemem.attribution.Route;
import nativemem.attribution.SiteTree;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Cost;
import org.apache.commons.lang3.ArrayUtils;

/** Cuts a profile's {@link SiteTree} into the rows of a report. */
public final class Sites {
  /** With no caller above this share, the fault is in the function that they all call. */
  private static final double LEADING_CALLER_SHARE = 0.25;

  private static final double NEGLIGIBLE_SHARE = 0.01;

  private final Analysis analysis;
  private final List<Site> sites = new ArrayList<>();

  private final Trends trends;

  private Sites(Analysis analysis, Trends trends) {
    this.trends = trends;
    this.analysis = analysis;
  }

  /** Every site, in no particular order. Together they hold every stack once. */
  public static List<Site> of(Analysis analysis, Trends trends) {
    Sites found = new Sites(analysis, trends);
    for (SiteTree root : SiteTree.of(List.of(analysis))) {
      found.splitByCaller(root, List.of(root.function()));
    }
    return found.sites;
  }

  /**
   * Tells the users of a shared helper apart, unless that would scatter one leak over many rows.
   * Past the nearest callers, it splits once more, and only to part those that free from the rest.
   */
  private void splitByCaller(SiteTree node, List<Function> shown) {
    int[] ending = node.endingHere(0);
    LongArrayList held = new LongArrayList();
    if (ending.length > 0) {
      held.add(unfreed(ending));
    }
    for (SiteTree caller : node.callers()) {
      held.add(caller.usage(0).unfreed().bytes());
    }
    long[] parts = held.toArray();
    Arrays.sort(parts);
    long total = node.usage(0).unfreed().bytes();
    boolean near = node.hasNearCallers();
    boolean forks = parts.length > 1;
    if (parts[parts.length - 1] < total * LEADING_CALLER_SHARE
        || (forks && !near && parts[0] >= total * NEGLIGIBLE_SHARE)) {
      int holders = parts.length - 1 - ArrayUtils.lastIndexOf(parts, 0);
      splitByTrend(node.route, node.stacks(0), shown, holders > 1 ? holders : 0);
      return;
    }
    if (ending.length > 0) {
      splitByTrend(node.route, ending, shown, 0);
    }
    for (SiteTree caller : node.callers()) {
      List<Function> longer = new ArrayList<>(shown);
      if (near || forks) {
        longer.add(caller.function());
      }
      if (near || !forks) {
        splitByCaller(caller, longer);
      } else {
        splitByTrend(caller.route, caller.stacks(0), longer, 0);
      }
    }
  }

  /** One call into a library can set up a large table in one function, and leak in another. */
  private void splitByTrend(Route route, int[] stacks, List<Function> shown, int callers) {
    Map<Function, IntArrayList> byLeaf = new LinkedHashMap<>();
    for (int at = 0; route.owner() == Owner.APPLICATION && at < stacks.length; at++) {
      byLeaf
          .computeIfAbsent(analysis.named().leaf(stacks[at]), unused -> new IntArrayList())
          .add(stacks[at]);
    }
    IntArrayList fixed = new IntArrayList();
    IntArrayList rest = new IntArrayList();
    boolean grows = false;
    for (IntArrayList leaf : byLeaf.size() > 1 ? byLeaf.values() : List.<IntArrayList>of()) {
      Trend trend = trends.of(leaf.toArray());
      (trend.kind() == Trend.Kind.SET_UP_ONCE ? fixed : rest).addAll(leaf);
      grows |= trend.isGrowing() || trend.hasLevelledOff();
    }
    boolean splits =
        grows && unfreed(fixed.toArray()) > unfreed(rest.toArray()) * LEADING_CALLER_SHARE;
    for (int[] part : splits ? List.of(fixed.toArray(), rest.toArray()) : List.of(stacks)) {
      sites.add(new Site(route, shown, callers, part, analysis.profile().usage(part)));
    }
  }

  private long unfreed(int[] stacks) {
    return analysis.profile().column(Cost.UNFREED).sum(stacks).bytes();
  }
}
