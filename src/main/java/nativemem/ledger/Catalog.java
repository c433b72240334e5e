package nativemem.ledger;

import com.carrotsearch.hppc.IntIntHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nativemem.profile.Frame;
import nativemem.profile.Method;
import nativemem.profile.Stack;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the frames, stacks and threads of all chunks, so that equal ones are one. One thread
 * fills it while another looks up what it has been told of.
 */
public final class Catalog {
  private final Map<Method, IntIntHashMap> framesByLine = new HashMap<>();
  private final Map<Frames, Stack> stackIndex = new HashMap<>();
  private final List<Stack> stacks = Collections.synchronizedList(new ArrayList<>());
  private final Map<String, Integer> threadIndex = new HashMap<>();
  private final List<String> threadNames = Collections.synchronizedList(new ArrayList<>());
  private Frame[] framesById = new Frame[1024];
  private int frameCount;

  /** The id of this frame. */
  public int frame(Method method, int line) {
    IntIntHashMap lines = framesByLine.computeIfAbsent(method, unused -> new IntIntHashMap());
    int id = lines.getOrDefault(line, frameCount);
    if (id == frameCount) {
      if (id == framesById.length) {
        framesById = Arrays.copyOf(framesById, id * 2);
      }
      framesById[frameCount++] = new Frame(id, method, line);
      lines.put(line, id);
    }
    return id;
  }

  /** The id of the stack with these frame ids, leaf first. Keeps the array. */
  public int stack(int[] frames, int depthLimit) {
    if (frames.length == 0) {
      return lostStack(0);
    }
    Stack fresh = new Stack(stacks.size(), frames, framesById, frames.length >= depthLimit);
    Stack known = stackIndex.putIfAbsent(new Frames(frames), fresh);
    if (known != null) {
      return known.id();
    }
    stacks.add(fresh);
    return fresh.id();
  }

  /** A stack of which only the profiler's number is known. It still tells sites apart. */
  public int lostStack(long recordedId) {
    Method marker =
        new Method(
            Method.Kind.LOST,
            "",
            recordedId == 0 ? "[unknown stack]" : "[unknown stack " + recordedId + "]",
            "");
    return stack(new int[] {frame(marker, 0)}, Integer.MAX_VALUE);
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

  Stack stackAt(int id) {
    return stacks.get(id);
  }

  String threadName(int id) {
    return threadNames.get(id);
  }

  private static final class Frames {
    private final int[] frames;
    private final int hash;

    Frames(int[] frames) {
      long mixed = 0;
      for (int frame : frames) {
        mixed = (mixed + frame + 1) * 0x9E3779B97F4A7C15L;
      }
      this.frames = frames;
      this.hash = Long.hashCode(mixed);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Frames that
          && hash == that.hash
          && Arrays.equals(frames, that.frames);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
