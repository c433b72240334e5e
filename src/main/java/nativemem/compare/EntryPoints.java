package nativemem.compare;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import nativemem.attribution.Clue;
import nativemem.attribution.rules.Origin;
import nativemem.profile.Method;
import nativemem.profile.PrefixTree;
import nativemem.profile.Stacks;
import org.jspecify.annotations.Nullable;

/**
 * Where each stack enters the reader's code: a {@code main}, a task, a benchmark or a test. They
 * tell what a process was there to do.
 */
public final class EntryPoints {
  private static final String TEST = "[test] ";

  /** By stack; null for one with none of the reader's Java code. */
  private final @Nullable Method[] entries;

  private final Set<Method> savedTests = new LinkedHashSet<>();
  private final BitSet inTest = new BitSet();
  private final Map<String, Integer> stacksByClass = new HashMap<>();

  public EntryPoints(Stacks stacks) {
    BitSet own = new BitSet();
    BitSet runner = new BitSet();
    for (int id = 0; id < stacks.frames().size(); id++) {
      Method method = stacks.frames().get(id).method();
      if (method.kind() == Method.Kind.JAVA) {
        own.set(
            id,
            !method.container().contains("$$")
                && Origin.of(method.container(), true) == Origin.OTHER);
        runner.set(id, Clue.runsTests(method.container() + "." + method.name()));
      } else if (method.name().startsWith(TEST)) {
        savedTests.add(method);
      }
    }
    int[] entryNodes = new int[stacks.parents().length];
    BitSet underRunner = new BitSet();
    for (int node = PrefixTree.ROOT + 1; node < entryNodes.length; node++) {
      int parent = stacks.parents()[node];
      int frame = stacks.frameIds()[node];
      entryNodes[node] =
          runner.get(frame)
              ? 0
              : entryNodes[parent] == 0 && own.get(frame) ? node : entryNodes[parent];
      underRunner.set(node, runner.get(frame) || underRunner.get(parent));
    }
    this.entries = new Method[stacks.count()];
    for (int stack = 0; stack < entries.length; stack++) {
      int node = entryNodes[stacks.leaves()[stack]];
      if (node != 0) {
        Method entry = stacks.frame(node).method();
        entries[stack] = entry;
        inTest.set(stack, underRunner.get(node));
        stacksByClass.merge(entry.container(), 1, Integer::sum);
      }
    }
  }

  /** The test that a stack runs under, if any, as a stand-in that does not give its name away. */
  @Nullable Method test(int stack) {
    Method entry = entries[stack];
    if (entry == null || !inTest.get(stack)) {
      return null;
    }
    return new Method(
        Method.Kind.PSEUDO,
        "",
        TEST + Integer.toHexString((entry.container() + "." + entry.name()).hashCode()),
        "");
  }

  /**
   * Every test that ran. A saved profile keeps these as frames, since filters may drop their
   * stacks.
   */
  public Set<Method> tests() {
    Set<Method> all = new LinkedHashSet<>(savedTests);
    inTest.stream().mapToObj(this::test).forEach(all::add);
    return all;
  }

  /** Whether most stacks of each process enter through classes that the other also ran. */
  public boolean areLike(EntryPoints other) {
    return isMostlyIn(other) && other.isMostlyIn(this);
  }

  private boolean isMostlyIn(EntryPoints other) {
    long balance = 0;
    for (Map.Entry<String, Integer> entry : stacksByClass.entrySet()) {
      balance +=
          other.stacksByClass.containsKey(entry.getKey()) ? entry.getValue() : -entry.getValue();
    }
    return balance >= 0;
  }
}
