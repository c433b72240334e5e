package nativemem.compare.nmt;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.attribution.Analysis;
import nativemem.attribution.rules.Role;
import nativemem.profile.Method;
import nativemem.profile.Profile;
import nativemem.profile.Stack;
import org.apache.commons.lang3.Strings;

/** Whether NMT counts what a profiled stack allocated. It counts what goes through os::malloc. */
public enum Visibility {
  TRACKED,
  UNTRACKED,
  /** The stack has no native frames to tell by. */
  UNKNOWN;

  /** The profile, divided. Every part is present, if only with no stacks. */
  public static Map<Visibility, Analysis> split(Analysis whole) {
    Map<Visibility, Analysis> parts = new EnumMap<>(Visibility.class);
    for (Visibility visibility : values()) {
      parts.put(
          visibility,
          new Analysis(whole.profile(), new ArrayList<>(), whole.functions(), whole.settings()));
    }
    // Charges have lost their wrappers, so the frames are taken from the entries that they mirror.
    List<Profile.Entry> entries = whole.profile().entries();
    for (int at = 0; at < entries.size(); at++) {
      Objects.requireNonNull(parts.get(of(entries.get(at).stack())))
          .charges()
          .add(whole.charges().get(at));
    }
    return parts;
  }

  private static Visibility of(Stack stack) {
    for (int at = 0; at < stack.depth(); at++) {
      Method caller = stack.frame(at).method();
      if (Role.of(caller.name()) != Role.HOOK) {
        return switch (caller.kind()) {
          case NATIVE ->
              Strings.CS.startsWithAny(caller.name(), "os::malloc", "os::realloc")
                  ? TRACKED
                  : UNTRACKED;
          case STRIPPED -> caller.container().startsWith("libjvm.") ? TRACKED : UNTRACKED;
          case JAVA ->
              caller.container().endsWith(".misc.Unsafe")
                      && caller.name().contains("allocateMemory")
                  ? TRACKED
                  : UNKNOWN;
          case PSEUDO, LOST -> UNKNOWN;
        };
      }
    }
    return UNKNOWN;
  }
}
