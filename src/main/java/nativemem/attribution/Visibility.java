package nativemem.attribution;

import nativemem.attribution.rules.Role;
import nativemem.profile.Method;
import nativemem.profile.Stacks;
import org.apache.commons.lang3.Strings;

/** Whether NMT counts what a profiled stack allocated. It counts what goes through os::malloc. */
public enum Visibility {
  TRACKED,
  UNTRACKED,
  /** The stack has no native frames to tell by. */
  UNKNOWN;

  /** The part of a profile that is so. */
  public Analysis partOf(Analysis whole) {
    return whole.where(stack -> of(whole.named(), stack) == this);
  }

  private static Visibility of(NamedStacks named, int stack) {
    Stacks recorded = named.recorded;
    int node = recorded.leaves()[stack];
    while (named.function(node).role == Role.HOOK && !named.isOutermost(node)) {
      node = recorded.parents()[node];
    }
    Method caller = recorded.frame(node).method();
    return switch (caller.kind()) {
      case NATIVE ->
          Strings.CS.startsWithAny(caller.name(), "os::malloc", "os::realloc")
              ? TRACKED
              : UNTRACKED;
      case STRIPPED -> caller.container().startsWith("libjvm.") ? TRACKED : UNTRACKED;
      case JAVA ->
          caller.container().endsWith(".misc.Unsafe") && caller.name().contains("allocateMemory")
              ? TRACKED
              : UNKNOWN;
      case PSEUDO, LOST, CUT -> UNKNOWN;
    };
  }
}
