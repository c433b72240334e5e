package nativemem.compare;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import nativemem.profile.Amounts;
import nativemem.profile.Method;

/**
 * Finds what only runs under tests that the other side lacks, and so has nothing to compare with.
 */
final class NewTests {
  private final Runs runs;
  private final Map<Integer, EntryPoints> entries = new HashMap<>();
  private final Map<Integer, Set<Method>> tests = new HashMap<>();

  NewTests(Runs runs) {
    this.runs = runs;
  }

  /** Whether most of the change's higher side is under such tests. */
  boolean hold(Branches branches, Change change) {
    int run = runs.higher(change)[0];
    Amounts column = runs.profile(run).column(Branch.totalCost(change.measure()));
    long inNewTests = 0;
    for (int stack : branches.stacks(run)) {
      Method test = entries(run).test(stack);
      if (test != null
          && Arrays.stream(runs.lower(change)).noneMatch(other -> tests(other).contains(test))) {
        inNewTests += column.bytes(stack);
      }
    }
    return inNewTests > 0 && 2 * inNewTests >= Math.abs(branches.rise(change.measure(), runs));
  }

  private EntryPoints entries(int run) {
    return entries.computeIfAbsent(run, unused -> new EntryPoints(runs.profile(run).stacks()));
  }

  private Set<Method> tests(int run) {
    return tests.computeIfAbsent(run, unused -> entries(run).tests());
  }
}
