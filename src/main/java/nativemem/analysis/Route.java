package nativemem.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nativemem.analysis.rules.Origin;
import nativemem.analysis.rules.Owner;
import nativemem.analysis.rules.Role;

/**
 * The few frames of a stack that tell its site from others.
 *
 * @param inner from the allocator outwards: the frames where the stack crosses between projects
 * @param own the reader's innermost function and its nearest callers. For a stack with none of the
 *     reader's code, the function that stands in for it.
 * @param line in the first of {@code own}; zero when unknown
 * @param depth where on the stack the first of {@code own} is
 */
public record Route(Owner owner, List<Function> inner, List<Function> own, int line, int depth) {
  private static final int MAX_OWN = 3;
  private static final int MAX_INNER = 4;

  public static Route of(Charge charge, OwnCode ownCode) {
    Function[] frames = charge.trace().frames;
    Owner owner = charge.trace().owner;
    int innermost = owner == Owner.APPLICATION ? ownCode.innermost(frames, charge.lines()) : -1;
    if (innermost < 0) {
      return withoutOwnCode(charge);
    }
    List<Function> own = new ArrayList<>(MAX_OWN);
    own.add(frames[innermost]);
    for (int at = innermost + 1; at < frames.length && own.size() < MAX_OWN; at++) {
      if (ownCode.continues(frames[innermost], frames[at]) && !own.contains(frames[at])) {
        own.add(frames[at]);
      }
    }
    if (!ownCode.isSure(frames[innermost])) {
      addNextProject(frames, innermost, own);
    }
    return new Route(
        owner, crossings(frames, innermost), own, charge.lines()[innermost], innermost);
  }

  /** The guess may be a library that the rules do not know. Its caller is then the reader's. */
  private static void addNextProject(Function[] frames, int innermost, List<Function> own) {
    for (int at = innermost + 1; at < frames.length; at++) {
      Function frame = frames[at];
      if (isUnknownJava(frame)
          && !frame.isGenerated()
          && !frame.project.equals(frames[innermost].project)) {
        if (!own.contains(frame)) {
          own.add(frame);
        }
        return;
      }
    }
  }

  /** The innermost framework method stands in for the reader's code, or else the leaf itself. */
  private static Route withoutOwnCode(Charge charge) {
    Function[] frames = charge.trace().frames;
    Owner owner = charge.trace().owner;
    for (int at = 1; owner == Owner.APPLICATION && at < frames.length; at++) {
      if (frames[at].isJava() && frames[at].origin != Origin.JDK && !frames[at].isGenerated()) {
        return new Route(owner, crossings(frames, at), List.of(frames[at]), charge.lines()[at], at);
      }
    }
    int leaf = 0;
    while (leaf < frames.length - 1
        && (frames[leaf].role == Role.HOOK || frames[leaf].role == Role.WRAPPER)) {
      leaf++;
    }
    return new Route(
        owner,
        List.of(),
        Arrays.asList(frames).subList(leaf, Math.min(leaf + 2, frames.length)),
        0,
        leaf);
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
