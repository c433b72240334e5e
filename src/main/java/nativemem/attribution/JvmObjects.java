package nativemem.attribution;

import com.carrotsearch.hppc.IntIntHashMap;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Resource;
import nativemem.attribution.rules.Role;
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
      loader |= named.function(node).role == Role.MAKES_CLASS_LOADER;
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
   * How many objects these stacks hold in this cost. Each takes a dozen blocks, on a dozen stacks
   * under one Java call; the stack with the most bytes has one block for each.
   */
  public static long count(Analysis analysis, int[] stacks, Cost cost) {
    Amounts column = analysis.profile().column(cost);
    IntIntHashMap heaviestByCall = new IntIntHashMap();
    for (int stack : stacks) {
      int call = analysis.named().innermostJavaNode(stack);
      int heaviest = heaviestByCall.getOrDefault(call, stack);
      heaviestByCall.put(call, column.bytes(stack) > column.bytes(heaviest) ? stack : heaviest);
    }
    return column.sum(heaviestByCall.values().toArray()).blocks();
  }
}
