package nativemem.attribution;

import nativemem.attribution.rules.Origin;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.OwnerMarks;
import nativemem.attribution.rules.Role;
import nativemem.profile.Method;

/** Decides who an allocation belongs to, from its whole stack. */
final class Ownership {
  private Ownership() {}

  /**
   * The frames up to the first Java method say why the memory was needed. The JVM's frames further
   * out only say how the thread was started.
   */
  static Owner of(Function[] frames, int leafLine) {
    if (frames[0].kind == Method.Kind.LOST) {
      return Owner.UNKNOWN;
    }
    // The hook gives the profiler's library away, whatever the user renamed it to.
    String profilerLibrary = frames[0].role == Role.HOOK ? frames[0].location : null;
    Origin allocator = null;
    Owner mark = null;
    boolean throughJvm = false;
    int at = 0;
    for (; at < frames.length && !frames[at].isJava(); at++) {
      Function frame = frames[at];
      if (frame.role == Role.HOOK || frame.role == Role.PASS_THROUGH) {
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
    if (mark != null) {
      return mark == Owner.APPLICATION ? byJavaCallers(frames, at) : mark;
    }
    if (at == frames.length) {
      boolean onlyMarkers = allocator == null && frames[at - 1].name.equals("no_Java_frame");
      return throughJvm || onlyMarkers ? Owner.OTHER_JVM : Owner.APPLICATION;
    }
    // With no native frames recorded, a leaf that has a line number called into the JVM.
    boolean inJvm = throughJvm || (at == 0 && leafLine > 0);
    Owner owner = byJavaCallers(frames, at);
    return owner == Owner.APPLICATION && inJvm && frames[at].mark != Owner.APPLICATION
        ? Owner.OTHER_JVM
        : owner;
  }

  /** What a class's static initialiser allocates is the application's, whatever set it off. */
  private static Owner byJavaCallers(Function[] frames, int firstJava) {
    for (int at = firstJava; at < frames.length && !frames[at].name.equals("<clinit>()"); at++) {
      Function frame = frames[at];
      if (frame.isJava() && frame.origin == Origin.PROFILER) {
        return Owner.PROFILER;
      }
      if (frame.isJava() && frame.mark != null && frame.mark != Owner.APPLICATION) {
        return frame.mark;
      }
    }
    return Owner.APPLICATION;
  }
}
