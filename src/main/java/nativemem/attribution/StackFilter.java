package nativemem.attribution;

import nativemem.attribution.rules.Role;
import nativemem.profile.Method;
import nativemem.profile.PrefixTree;
import nativemem.profile.Stacks;
import org.jspecify.annotations.Nullable;

/** Applies {@link Filters} to stacks, judging each function once and each node from its parent. */
final class StackFilter {
  private static final int INCLUDED = 1;
  private static final int EXCLUDED = 2;
  private static final int FLAGS = 3;
  private static final int RULE_SHIFT = 2;

  private final Filters filters;
  private final Regexes include;
  private final Regexes exclude;
  private final Stacks stacks;

  /** By node: the two flags, and above them the index of the first suppression that matches. */
  private final int[] matches;

  StackFilter(Filters filters, NamedStacks named) {
    this.filters = filters;
    this.include = new Regexes(Filters.INCLUDE, filters.include());
    this.exclude = new Regexes(Filters.EXCLUDE, filters.exclude());
    this.stacks = named.recorded;
    this.matches = new int[stacks.parents().length];
    int nothing =
        filters.suppressions().size() << RULE_SHIFT | (filters.include().isEmpty() ? INCLUDED : 0);
    int[] byFunction = new int[named.calls.functions.count()];
    for (int id = 0; id < byFunction.length; id++) {
      Function function = named.calls.functions.get(id);
      // The hook is on every stack, so a rule for the profiler's library would take them all.
      byFunction[id] =
          function.role == Role.HOOK || function.kind == Method.Kind.CUT
              ? nothing
              : match(function);
    }
    matches[PrefixTree.ROOT] = nothing;
    for (int node = PrefixTree.ROOT + 1; node < matches.length; node++) {
      int own = byFunction[named.function(node).id];
      int above = matches[stacks.parents()[node]];
      matches[node] = (Math.min(own, above) & ~FLAGS) | ((own | above) & FLAGS);
    }
  }

  @Nullable String leavesOut(int stack) {
    int match = matches[stack < stacks.count() ? stacks.leaves()[stack] : PrefixTree.ROOT];
    if ((match & FLAGS) != INCLUDED) {
      return (match & INCLUDED) != 0 ? Filters.EXCLUDE : Filters.INCLUDE;
    }
    int rule = match >> RULE_SHIFT;
    return rule < filters.suppressions().size() ? filters.suppressions().get(rule).rule() : null;
  }

  private int match(Function function) {
    int rule = 0;
    while (rule < filters.suppressions().size()
        && !filters.suppressions().get(rule).matches(function)) {
      rule++;
    }
    return rule << RULE_SHIFT
        | (anyFinds(include, function) ? INCLUDED : 0)
        | (anyFinds(exclude, function) ? EXCLUDED : 0);
  }

  private static boolean anyFinds(Regexes patterns, Function function) {
    return patterns.findIn(function.qualifiedName) || patterns.findIn(function.location);
  }
}
