package nativemem.attribution;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import nativemem.attribution.rules.Origin;
import nativemem.attribution.rules.Role;

/** Finds where a stack reaches the code that the reader can change. */
final class OwnCode {
  private final List<String> prefixes;

  /** The projects that hold a {@code main}, which is the best sign of whose program this is. */
  private final Set<String> mainProjects = new HashSet<>();

  /** Known projects that hold one: mostly launchers, but the reader may work on Kafka itself. */
  private final Set<String> libraryMains = new HashSet<>();

  /** Guesses from all the profiles together, so that the sides of a comparison agree. */
  OwnCode(Functions functions, List<String> prefixes) {
    this.prefixes = prefixes;
    for (int id = 0; id < functions.count(); id++) {
      Function function = functions.get(id);
      boolean main = isMain(function);
      if (function.origin == Origin.LIBRARY && main) {
        libraryMains.add(function.project);
      } else if (function.origin == Origin.OTHER
          && (main || (function.isJava() && function.project.isEmpty()))) {
        mainProjects.add(function.project);
      }
    }
  }

  static boolean isMain(Function function) {
    return function.name.equals("main")
        || function.name.equals("main(String[])")
        || function.name.equals("main()");
  }

  /** The index of the innermost frame of the reader's own, or -1. */
  int innermost(Function[] frames, int[] lines) {
    int firstJava = 0;
    while (firstJava < frames.length && !frames[firstJava].isJava()) {
      firstJava++;
    }
    boolean hasJava = firstJava < frames.length;
    // The project that declares a native method, or calls Unsafe, is usually someone else's
    // library.
    boolean isNative = hasJava && lines[firstJava] == 0;
    String binding = isNative || (hasJava && firstJava == 0) ? frames[firstJava].project : null;
    int best = -1;
    int bestScore = 0;
    int highestScore = prefixes.isEmpty() ? 4 : 5;
    for (int at = 0; at < frames.length && bestScore < highestScore; at++) {
      Function frame = frames[at];
      boolean nativeMethod = at == firstJava && isNative && at + 1 < frames.length;
      if (frame.isGenerated()
          || nativeMethod
          || frame.allocatesForCaller()
          || frame.role == Role.PASS_THROUGH) {
        continue;
      }
      int score = 0;
      if (isNamedByUser(frame)) {
        score = 5;
      } else if (frame.origin == Origin.OTHER && frame.isJava() == hasJava) {
        score = mainProjects.contains(frame.project) ? 4 : frame.project.equals(binding) ? 2 : 3;
      } else if (frame.origin == Origin.LIBRARY && libraryMains.contains(frame.project)) {
        score = 1;
      }
      if (score > bestScore) {
        best = at;
        bestScore = score;
      }
    }
    return best;
  }

  /** Whether a caller is still the reader's own, given that {@code innermost} is. */
  boolean continues(Function innermost, Function caller) {
    return !caller.isGenerated()
        && !caller.name.equals("_start")
        && (caller.project.equals(innermost.project) || isNamedByUser(caller));
  }

  /** Whether more than a guess says that this frame is the reader's own. */
  boolean isSure(Function frame) {
    return isNamedByUser(frame) || mainProjects.contains(frame.project);
  }

  private boolean isNamedByUser(Function frame) {
    for (int i = 0; i < prefixes.size(); i++) {
      if (frame.location.startsWith(prefixes.get(i))) {
        return true;
      }
    }
    return false;
  }
}
