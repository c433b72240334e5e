package nativemem.attribution;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import nativemem.attribution.rules.Globs;
import nativemem.profile.Method;

/** What one frame tells of the whole program, even if a filter leaves its stack out. */
public enum Clue {
  TEST_RUNNER(new Method(Method.Kind.JAVA, "org.junit.Runner", "run", "()V")),
  HOOKED_NEW(new Method(Method.Kind.NATIVE, "libstdc++.so", "operator new", "")),
  OVERFLOW(new Method(Method.Kind.LOST, "", Method.OVERFLOW, ""));

  private static final Globs TEST_RUNNERS =
      new Globs(
          "org.junit.*.execute*, org.junit.*.run*, org.testng.*.run*, junit.framework.*.run*");

  @SuppressWarnings("ImmutableEnumChecker") // A record of strings.
  private final Method standIn;

  Clue(Method standIn) {
    this.standIn = standIn;
  }

  public static boolean runsTests(String qualifiedName) {
    return TEST_RUNNERS.matches(qualifiedName);
  }

  boolean isGivenBy(Function function) {
    return switch (this) {
      case TEST_RUNNER -> runsTests(function.qualifiedName);
      case HOOKED_NEW ->
          function.location.startsWith("libstdc++") && function.name.startsWith("operator new");
      case OVERFLOW -> function.name.equals(Method.OVERFLOW);
    };
  }

  /**
   * Methods that tell what a recording's frames do, its clues and whose {@code main} it ran, and
   * that name nothing of the user's beyond the stacks of the analysis.
   */
  public static List<Method> standIns(Analysis analysis) {
    NamedStacks named = analysis.named();
    List<Method> standIns = new ArrayList<>();
    for (Clue clue : values()) {
      if (named.has(clue)) {
        standIns.add(clue.standIn);
      }
    }
    Functions functions = named.calls.functions;
    Set<String> withMain = new HashSet<>();
    for (int id = 0; id < functions.count(); id++) {
      if (OwnCode.isMain(functions.get(id))) {
        withMain.add(functions.get(id).origin + functions.get(id).project);
      }
    }
    BitSet kept = named.recorded.framesOn(analysis.stacks());
    for (int id = kept.nextSetBit(0); id >= 0; id = kept.nextSetBit(id + 1)) {
      Method method = named.recorded.frames().get(id).method();
      Function function = functions.of(method);
      if (withMain.remove(function.origin + function.project)) {
        standIns.add(
            new Method(
                function.isJava() ? Method.Kind.JAVA : Method.Kind.NATIVE,
                method.container(),
                "main",
                ""));
      }
    }
    return standIns;
  }
}
