package nativemem.attribution;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Resource;
import nativemem.attribution.rules.Role;
import nativemem.profile.Amount;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.PrefixTree;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stacks on which the JVM makes a thread or a class loader for Java code, and counts
 * those.
 */
public final class JvmObjects {
  /** How far out the JDK's own frames can show that it made the object for itself. */
  private static final int NEAR_FRAMES = 4;

  private JvmObjects() {}

  /** Null for any other stack. */
  static @Nullable Resource of(NamedStacks named, int stack) {
    Owner owner = named.owner(stack);
    if (owner != Owner.OTHER_JVM && owner != Owner.CLASS_LOADING) {
      return null;
    }
    int[] parents = named.recorded.parents();
    int node = named.recorded.leaves()[stack];
    boolean loader = false;
    for (; node != PrefixTree.ROOT && !named.function(node).isJava(); node = parents[node]) {
      Role role = named.function(node).role;
      if (role == Role.SHARED_TABLE) {
        return null;
      }
      loader |= role == Role.MAKES_CLASS_LOADER;
    }
    if (node == PrefixTree.ROOT || !(loader || named.function(node).role == Role.STARTS_THREAD)) {
      return null;
    }
    for (int left = NEAR_FRAMES;
        left > 0 && node != PrefixTree.ROOT;
        left--, node = parents[node]) {
      if (named.function(node).role == Role.JDK_HOUSEKEEPING) {
        return null;
      }
    }
    return loader ? Resource.CLASS_LOADER : Resource.THREAD;
  }

  /**
   * How many objects these stacks hold in this cost. Each takes a block on a dozen stacks under one
   * Java call, and several on a few, so the count that those stacks most agree on is the answer.
   */
  public static long count(Analysis analysis, int[] stacks, Cost cost) {
    Amounts column = analysis.profile().column(cost);
    Map<Integer, List<Amount>> byCall = new HashMap<>();
    for (int stack : stacks) {
      if (column.samples(stack) > 0) {
        byCall
            .computeIfAbsent(analysis.named().innermostJavaNode(stack), unused -> new ArrayList<>())
            .add(column.get(stack));
      }
    }
    long objects = 0;
    for (List<Amount> call : byCall.values()) {
      List<Long> counts = call.stream().map(Amount::blocks).toList();
      // Estimates never agree, and the stack with the most bytes has the best one.
      objects +=
          Collections.max(
                  call,
                  Comparator.<Amount>comparingInt(
                          amount ->
                              amount.isEstimate()
                                  ? 0
                                  : Collections.frequency(counts, amount.blocks()))
                      .thenComparingLong(Amount::bytes))
              .blocks();
    }
    return objects;
  }
}
