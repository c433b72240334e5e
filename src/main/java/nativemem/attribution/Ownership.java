package nativemem.attribution;

import nativemem.attribution.rules.Origin;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.OwnerMarks;
import nativemem.attribution.rules.Role;
import nativemem.profile.Method;
import nativemem.profile.PrefixTree;

/** Decides who an allocation belongs to, from its whole stack. */
final class Ownership {
  private final NamedStacks stacks;
  private final int[] parents;

  /** By node: the ordinal of the owner that the Java methods from there outwards point to. */
  private final byte[] byJavaCallers;

  Ownership(NamedStacks stacks) {
    this.stacks = stacks;
    this.parents = stacks.recorded.parents();
    this.byJavaCallers = new byte[parents.length];
    byJavaCallers[PrefixTree.ROOT] = (byte) Owner.APPLICATION.ordinal();
    for (int node = PrefixTree.ROOT + 1; node < parents.length; node++) {
      Owner owner = stacks.function(node).ownerOfCallees;
      byJavaCallers[node] = owner == null ? byJavaCallers[parents[node]] : (byte) owner.ordinal();
    }
  }

  /**
   * The frames up to the first Java method say why the memory was needed. The JVM's frames further
   * out only say how the thread was started.
   */
  Owner of(int leaf) {
    Function innermost = stacks.function(leaf);
    if (innermost.kind == Method.Kind.LOST) {
      return Owner.UNKNOWN;
    }
    // The hook gives the profiler's library away, whatever the user renamed it to.
    String profilerLibrary = innermost.role == Role.HOOK ? innermost.location : null;
    Origin allocator = null;
    Owner mark = null;
    boolean throughJvm = false;
    Function frame = innermost;
    int node = leaf;
    for (; node != PrefixTree.ROOT && !stacks.function(node).isJava(); node = parents[node]) {
      frame = stacks.function(node);
      if (frame.role == Role.HOOK
          || frame.role == Role.PASS_THROUGH
          || frame.kind == Method.Kind.CUT) {
        continue;
      }
      if (frame.origin == Origin.PROFILER || frame.location.equals(profilerLibrary)) {
        // Without symbols, a pass-through looks like the rest: only the innermost code can tell.
        if (allocator == null || frame.kind == Method.Kind.NATIVE) {
          return Owner.PROFILER;
        }
        continue;
      }
      if (allocator == null && frame.origin != Origin.SYSTEM && frame.kind != Method.Kind.PSEUDO) {
        allocator = frame.origin;
      }
      throughJvm |= frame.origin == Origin.JVM;
      mark = OwnerMarks.stronger(mark, frame.mark);
    }
    if (allocator == Origin.OTHER) {
      return Owner.APPLICATION;
    }
    Owner owner = Owner.ALL.get(byJavaCallers[node]);
    if (mark != null) {
      return mark == Owner.APPLICATION ? owner : mark;
    }
    if (node == PrefixTree.ROOT) {
      boolean onlyMarkers = allocator == null && frame.name.equals("no_Java_frame");
      return throughJvm || onlyMarkers ? Owner.OTHER_JVM : Owner.APPLICATION;
    }
    // With no native frames recorded, a leaf that has a line number called into the JVM.
    boolean inJvm = throughJvm || (node == leaf && stacks.recorded.frame(leaf).line() > 0);
    return owner == Owner.APPLICATION && inJvm && stacks.function(node).mark != Owner.APPLICATION
        ? Owner.OTHER_JVM
        : owner;
  }
}
