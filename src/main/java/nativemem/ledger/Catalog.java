package nativemem.ledger;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nativemem.profile.Frame;
import nativemem.profile.Method;
import nativemem.profile.PrefixTree;
import nativemem.profile.Stacks;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the frames, stacks and threads of all chunks, so that equal ones are one. Stacks that
 * have frames are all known before a replay. During it, the decoder adds threads and lost stacks.
 */
public final class Catalog {
  private static final int NODES_PER_STACK = 10;
  private static final Method CUT = new Method(Method.Kind.CUT, "", "[outer frames cut]", "");

  private final Map<Frame, Integer> frameIds = new HashMap<>();
  private final List<Frame> frames = new ArrayList<>();
  private final PrefixTree tree = new PrefixTree();

  private final IntArrayList leaves = new IntArrayList();
  private final Map<String, Integer> threadIndex = new HashMap<>();
  private final List<String> threadNames = Collections.synchronizedList(new ArrayList<>());
  private @Nullable Stacks stacks;

  /** By node: the stack that ends there, counted from one. */
  private int[] stackOfLeaf = {};

  /** The id of this frame. */
  public int frame(Method method, int line) {
    Frame frame = new Frame(method, line);
    Integer known = frameIds.putIfAbsent(frame, frames.size());
    if (known != null) {
      return known;
    }
    frames.add(frame);
    return frames.size() - 1;
  }

  /** Makes room for this many more stacks, at the number of nodes that real ones add. */
  public void expect(int stacks) {
    int more = Math.max(0, stacks - leaves.size());
    tree.reserve(NODES_PER_STACK * more, more);
  }

  /** The node from which stacks grow: another for those that may have lost their outer frames. */
  public int root(boolean atDepthLimit) {
    return atDepthLimit ? node(PrefixTree.ROOT, frame(CUT, 0)) : PrefixTree.ROOT;
  }

  public int node(int caller, int frame) {
    return tree.child(caller, frame);
  }

  /** The id of the stack that ends at this node. */
  public int stack(int node) {
    if (node >= stackOfLeaf.length) {
      stackOfLeaf = Arrays.copyOf(stackOfLeaf, tree.capacity());
    }
    if (stackOfLeaf[node] == 0) {
      leaves.add(node);
      stackOfLeaf[node] = leaves.size();
    }
    return stackOfLeaf[node] - 1;
  }

  /** A stack of which only the profiler's number is known. It still tells sites apart. */
  public int lostStack(long recordedId) {
    String name = recordedId == 0 ? "[unknown stack]" : "[unknown stack " + recordedId + "]";
    return stack(node(PrefixTree.ROOT, frame(new Method(Method.Kind.LOST, "", name, ""), 0)));
  }

  /** The stacks so far: the same object until another is added. */
  public Stacks stacks() {
    if (stacks == null || stacks.count() != leaves.size()) {
      stacks = new Stacks(tree.parents(), tree.labels(), List.copyOf(frames), leaves.toArray());
    }
    return stacks;
  }

  /** The id of a thread. Threads that share a name stay apart, as the late-free rule needs. */
  public int thread(long osThreadId, @Nullable String name) {
    String shown = name == null || name.isEmpty() ? "[tid=" + osThreadId + "]" : name;
    // The profiler keeps a thread's last name, and the launcher renames main as the JVM exits.
    shown = shown.equals("DestroyJavaVM") ? "main" : shown;
    Integer known = threadIndex.putIfAbsent(osThreadId + " " + shown, threadNames.size());
    if (known != null) {
      return known;
    }
    threadNames.add(shown);
    return threadNames.size() - 1;
  }

  String threadName(int id) {
    return threadNames.get(id);
  }
}
