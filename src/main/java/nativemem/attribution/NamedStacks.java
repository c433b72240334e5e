package nativemem.attribution;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import java.util.concurrent.ForkJoinTask;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import nativemem.attribution.rules.Origin;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Role;
import nativemem.profile.Method;
import nativemem.profile.PrefixTree;
import nativemem.profile.Stacks;
import org.jspecify.annotations.Nullable;

/**
 * A recording's stacks with their frames named, and for each its owner and its place in the call
 * tree.
 */
public final class NamedStacks {
  /** One stack as reports show it, leaf first. A line is zero when unknown. */
  public record Frames(Function[] functions, int[] lines) {}

  public final Stacks recorded;
  public final CallTree calls;

  private final boolean raw;
  private final int[] parents;
  private final int[] frameIds;
  private final Function[] byFrame;
  private final int[] lineByFrame;
  private final Owner[] owners;

  // By stack: the recorded node past the hooks and wrappers, and the node of the call tree.
  private final int[] leaves;
  private final int[] callNodes;

  private @Nullable IntPredicate makesJvmObject;

  /** By stack, where another core was free to find them early. */
  @Nullable ForkJoinTask<Route[]> routesAhead;

  NamedStacks(Stacks recorded, CallTree calls, boolean raw) {
    this.recorded = recorded;
    this.calls = calls;
    this.raw = raw;
    this.parents = recorded.parents();
    this.frameIds = recorded.frameIds();
    this.byFrame = new Function[recorded.frames().size()];
    this.lineByFrame = new int[byFrame.length];
    for (int frame = 0; frame < byFrame.length; frame++) {
      byFrame[frame] = calls.functions.of(recorded.frames().get(frame).method());
      lineByFrame[frame] = recorded.frames().get(frame).line();
    }
    this.owners = new Owner[recorded.count()];
    this.leaves = new int[owners.length];
    this.callNodes = new int[owners.length];
    Ownership ownership = new Ownership(this);
    for (int stack = 0; stack < owners.length; stack++) {
      int innermost = recorded.leaves()[stack];
      owners[stack] = ownership.of(innermost);
      leaves[stack] = raw ? innermost : pastWrappers(innermost);
    }
    place();
  }

  /** The function of a recorded node. */
  public Function function(int node) {
    return byFrame[frameIds[node]];
  }

  public Owner owner(int stack) {
    return owners[stack];
  }

  public int callNode(int stack) {
    return callNodes[stack];
  }

  public Function leaf(int stack) {
    return function(leaves[stack]);
  }

  public Frames frames(int stack) {
    int[] ids = shownFrameIds(stack);
    Frames frames = new Frames(new Function[ids.length], new int[ids.length]);
    for (int at = 0; at < ids.length; at++) {
      frames.functions[at] = byFrame[ids[at]];
      frames.lines[at] = lineByFrame[ids[at]];
    }
    return frames;
  }

  /** The same, as indices of the recorded frames. */
  public int[] shownFrameIds(int stack) {
    int depth = 0;
    for (int node = callNodes[stack];
        node >= CallTree.FIRST_CALL;
        node = calls.nodes.parent(node)) {
      depth++;
    }
    int[] ids = new int[depth];
    for (int node = leaves[stack], at = 0; at < depth; node = parents[node]) {
      if (at == 0 || !isHidden(function(node), byFrame[ids[at - 1]].id)) {
        ids[at++] = frameIds[node];
      }
    }
    return ids;
  }

  public Function functionOfFrame(int frameId) {
    return byFrame[frameId];
  }

  /** The first frame past hooks and wrappers, and past a wrapper's own nameless insides. */
  private int pastWrappers(int innermost) {
    int leaf = innermost;
    for (int node = innermost; !isOutermost(node); node = parents[node]) {
      Function frame = function(node);
      if (frame.allocatesForCaller()) {
        leaf = parents[node];
      } else if (frame.kind != Method.Kind.STRIPPED || frame.origin == Origin.OTHER) {
        break;
      }
    }
    return leaf;
  }

  boolean isOutermost(int node) {
    return parents[node] == PrefixTree.ROOT || function(parents[node]).kind == Method.Kind.CUT;
  }

  private boolean isHidden(Function frame, int neighbourId) {
    return !raw
        && (frame.role == Role.PASS_THROUGH
            || (frame.kind == Method.Kind.STRIPPED && frame.id == neighbourId));
  }

  /** Maps each recorded node to the call tree once for each owner that has a stack through it. */
  private void place() {
    int[] placed = new int[parents.length];
    IntArrayList path = new IntArrayList();
    calls.nodes.reserve(parents.length, owners.length);
    for (Owner owner : Owner.ALL) {
      Arrays.fill(placed, 0);
      placed[PrefixTree.ROOT] = CallTree.root(owner);
      for (int stack = 0; stack < owners.length; stack++) {
        if (owners[stack] == owner) {
          Function leaf = leaf(stack);
          int node = place(leaves[stack], placed, path);
          callNodes[stack] =
              !raw && leaf.role == Role.PASS_THROUGH ? calls.nodes.child(node, leaf.id) : node;
        }
      }
    }
  }

  private int place(int leaf, int[] placed, IntArrayList path) {
    int node = leaf;
    for (; placed[node] == 0; node = parents[node]) {
      path.add(node);
    }
    int call = placed[node];
    while (path.elementsCount > 0) {
      node = path.buffer[--path.elementsCount];
      Function frame = function(node);
      if (call < CallTree.FIRST_CALL
          && !raw
          && frame.role != Role.ROOT
          && isOutermost(node)
          && parents[node] != PrefixTree.ROOT) {
        // A stack at the depth limit was cut, unless it ends where threads begin.
        call = calls.nodes.child(call, function(parents[node]).id);
      }
      if (frame.kind != Method.Kind.CUT
          && !isHidden(frame, call < CallTree.FIRST_CALL ? -1 : calls.nodes.label(call))) {
        call = calls.nodes.child(call, frame.id);
      }
      placed[node] = call;
    }
    return call;
  }

  /** The recorded node at which a stack leaves native code; the root if it never does. */
  int innermostJavaNode(int stack) {
    int node = recorded.leaves()[stack];
    while (node != PrefixTree.ROOT && !function(node).isJava()) {
      node = parents[node];
    }
    return node;
  }

  /** Whether any stack gives this clue, even one that filters leave out. */
  public boolean has(Clue clue) {
    for (Function function : byFrame) {
      if (clue.isGivenBy(function)) {
        return true;
      }
    }
    return false;
  }

  /** Tests stacks for having such a function. */
  public IntPredicate through(Predicate<Function> test) {
    boolean[] matches = new boolean[byFrame.length];
    boolean any = false;
    for (int frame = 0; frame < matches.length; frame++) {
      matches[frame] = test.test(byFrame[frame]);
      any |= matches[frame];
    }
    if (!any) {
      return stack -> false;
    }
    boolean[] below = new boolean[parents.length];
    int[] frames = frameIds;
    int[] above = parents;
    for (int node = PrefixTree.ROOT + 1; node < below.length; node++) {
      below[node] = matches[frames[node]] || below[above[node]];
    }
    return stack -> below[recorded.leaves()[stack]];
  }

  /** One pass over the tree rules out nearly all stacks, which then need no walk of their own. */
  boolean mayMakeJvmObject(int stack) {
    if (makesJvmObject == null) {
      makesJvmObject =
          through(
              function ->
                  function.role == Role.STARTS_THREAD || function.role == Role.MAKES_CLASS_LOADER);
    }
    return makesJvmObject.test(stack);
  }
}
