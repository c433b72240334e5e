package nativemem.attribution;

import com.carrotsearch.hppc.IntObjectHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nativemem.attribution.rules.Origin;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Role;
import nativemem.profile.Frame;
import nativemem.profile.Method;
import nativemem.profile.Profile;
import nativemem.profile.Selection;
import nativemem.profile.Stack;
import org.jspecify.annotations.Nullable;

/** Reads the stacks of one profile: tells the ledger which count, and then makes them readable. */
public final class StackReader implements Selection {
  private record Read(Trace trace, char[] lines) {}

  private static final char[] NO_LINES = {};

  private final Functions functions;
  private final Settings settings;
  private final StackFilter filter;
  private final IntObjectHashMap<Function[]> scratchByDepth = new IntObjectHashMap<>();
  private Function[] byFrame = new Function[1024];
  private Read[] byStack = new Read[1024];

  StackReader(Functions functions, Settings settings, StackFilter filter) {
    this.functions = functions;
    this.settings = settings;
    this.filter = filter;
  }

  @Override
  public @Nullable String leavesOut(Stack stack) {
    return filter.keepsEverything() ? null : filter.leavesOut(functions(stack));
  }

  @Override
  public @Nullable String leavesOutThread(String name) {
    return filter.leavesOutThread(name);
  }

  @Override
  public boolean isApplication(Stack stack) {
    if (stack.id() >= byStack.length) {
      byStack = Arrays.copyOf(byStack, stack.id() * 2);
    }
    byStack[stack.id()] = read(stack);
    return byStack[stack.id()].trace.owner == Owner.APPLICATION;
  }

  @Override
  public long fromNanos() {
    return settings.filters().fromNanos();
  }

  @Override
  public long toNanos() {
    return settings.filters().toNanos();
  }

  /** Analyses the profile that was replayed with this selection. */
  public Analysis analyse(Profile profile) {
    List<Charge> charges = new ArrayList<>(profile.entries().size());
    for (Profile.Entry entry : profile.entries()) {
      Read read = byStack[entry.stack().id()];
      charges.add(new Charge(read.trace, read.lines, entry.usage(), entry.history()));
    }
    return new Analysis(profile, charges, functions, settings);
  }

  private Read read(Stack stack) {
    Function[] frames = functions(stack);
    Owner owner = Ownership.of(frames, stack.frame(0).line());
    boolean raw = settings.rawFrames();
    boolean cut = !raw && stack.atDepthLimit() && frames[frames.length - 1].role != Role.ROOT;
    char[] lines = owner == Owner.APPLICATION ? new char[frames.length + 1] : NO_LINES;
    int count = 0;
    for (int at = raw ? 0 : leaf(frames); at < frames.length; at++) {
      Function frame = frames[at];
      boolean repeatsStripped =
          frame.kind == Method.Kind.STRIPPED && count > 0 && frames[count - 1].id == frame.id;
      if (raw || count == 0 || !(repeatsStripped || frame.role == Role.PASS_THROUGH)) {
        if (lines.length > 0) {
          lines[count] = (char) stack.frame(at).line();
        }
        frames[count++] = frame;
      }
    }
    Function[] shown = Arrays.copyOf(frames, cut ? count + 1 : count);
    if (cut) {
      shown[count] = functions.cutMarker;
    }
    return new Read(new Trace(shown, owner), lines);
  }

  /** The first frame past hooks and wrappers, and past a wrapper's own nameless insides. */
  private static int leaf(Function[] frames) {
    int leaf = 0;
    for (int at = 0; at < frames.length - 1; at++) {
      if (frames[at].role == Role.HOOK || frames[at].role == Role.WRAPPER) {
        leaf = at + 1;
      } else if (frames[at].kind != Method.Kind.STRIPPED || frames[at].origin == Origin.OTHER) {
        break;
      }
    }
    return leaf;
  }

  /** Valid until the next call: one array serves all stacks of a depth. */
  private Function[] functions(Stack stack) {
    Function[] result = scratchByDepth.get(stack.depth());
    if (result == null) {
      result = new Function[stack.depth()];
      scratchByDepth.put(result.length, result);
    }
    for (int at = 0; at < result.length; at++) {
      Frame frame = stack.frame(at);
      if (frame.id() >= byFrame.length) {
        byFrame = Arrays.copyOf(byFrame, frame.id() * 2);
      }
      if (byFrame[frame.id()] == null) {
        byFrame[frame.id()] = functions.of(frame.method());
      }
      result[at] = byFrame[frame.id()];
    }
    return result;
  }
}
