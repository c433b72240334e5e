package nativemem.attribution;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nativemem.attribution.rules.Origin;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Role;
import org.jspecify.annotations.Nullable;

/**
 * The few frames of a stack that tell its site from others.
 *
 * @param inner from the allocator outwards: the frames where the stack crosses between projects
 * @param own the reader's innermost function and its nearest callers. For a stack with none of the
 *     reader's code, the function that stands in for it.
 * @param line in the first of {@code own}; zero when unknown
 */
public record Route(Owner owner, List<Function> inner, List<Function> own, int line) {
  /** How many own frames always name a site. The rest show only where they tell two apart. */
  public static final int NEAR = 3;

  public static final int MAX_OWN = 10;
  private static final int MAX_INNER = 4;

  public static Route of(Charge charge, OwnCode ownCode) {
    Function[] frames = charge.trace().frames;
    Owner owner = charge.trace().owner;
    int innermost = owner == Owner.APPLICATION ? ownCode.innermost(frames, charge.lines()) : -1;
    if (innermost < 0 && owner == Owner.APPLICATION) {
      innermost = standIn(frames);
    }
    if (innermost < 0) {
      return byLeaf(charge.trace());
    }
    List<Function> own = new ArrayList<>();
    own.add(frames[innermost]);
    for (int at = innermost + 1; at < frames.length && own.size() < MAX_OWN; at++) {
      if (frames[at].id != frames[at - 1].id
          && ownCode.continues(frames[innermost], frames[at])
          && !own.contains(frames[at])) {
        own.add(frames[at]);
      }
    }
    if (!ownCode.isSure(frames[innermost])) {
      addNextProject(frames, innermost, own);
    }
    return new Route(owner, crossings(frames, innermost), own, charge.lines()[innermost]);
  }

  /** Whether there is an own frame at this index, and it is one that always names the site. */
  public boolean isNear(int index) {
    return index < own.size()
        && (index < NEAR || !own.get(index).project.equals(own.get(0).project));
  }

  /** Of the first few own frames, those that are near, and a distant one that matters. */
  public List<Function> named(int count, @Nullable Function distant) {
    List<Function> named = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      if (isNear(index) || own.get(index).equals(distant)) {
        named.add(own.get(index));
      }
    }
    return named;
  }

  /** The guess may be a library that the rules do not know. Its caller is then the reader's. */
  private static void addNextProject(Function[] frames, int innermost, List<Function> own) {
    for (int at = innermost + 1; at < frames.length; at++) {
      Function frame = frames[at];
      if (isUnknownJava(frame)
          && !frame.isGenerated()
          && !frame.project.equals(frames[innermost].project)) {
        own.subList(Math.min(NEAR, own.size()), own.size()).clear();
        if (!own.contains(frame)) {
          own.add(frame);
        }
        return;
      }
    }
  }

  /** The innermost framework method stands in for the reader's code; -1 if there is none. */
  private static int standIn(Function[] frames) {
    for (int at = 1; at < frames.length; at++) {
      if (frames[at].isJava() && frames[at].origin != Origin.JDK && !frames[at].isGenerated()) {
        return at;
      }
    }
    return -1;
  }

  private static Route byLeaf(Trace trace) {
    Function[] frames = trace.frames;
    int leaf = 0;
    while (leaf < frames.length - 1
        && (frames[leaf].role == Role.HOOK || frames[leaf].role == Role.WRAPPER)) {
      leaf++;
    }
    return new Route(
        trace.owner,
        List.of(),
        Arrays.asList(frames).subList(leaf, Math.min(leaf + 2, frames.length)),
        0);
  }

  /**
   * Keeps the function that the reader's code calls. Code of unknown origin further in may be the
   * reader's too, so there it also keeps the frames on both sides of each crossing.
   */
  private static List<Function> crossings(Function[] frames, int own) {
    List<Function> kept = new ArrayList<>();
    for (int at = 0; at < own; at++) {
      Function frame = frames[at];
      boolean callsOut =
          at > 0
              && isUnknownJava(frame)
              && frames[at - 1].isJava()
              && !frames[at - 1].project.equals(frame.project);
      boolean calledFromOutside =
          frame.isJava()
              && isUnknownJava(frames[at + 1])
              && !frames[at + 1].project.equals(frame.project);
      if ((at == own - 1 || callsOut || calledFromOutside)
          && !frame.isGenerated()
          && frame.role != Role.HOOK
          && !kept.contains(frame)) {
        kept.add(frame);
      }
    }
    if (kept.size() > MAX_INNER) {
      kept.subList(MAX_INNER - 1, kept.size() - 1).clear();
    }
    return kept;
  }

  private static boolean isUnknownJava(Function frame) {
    return frame.isJava() && frame.origin == Origin.OTHER;
  }
}
