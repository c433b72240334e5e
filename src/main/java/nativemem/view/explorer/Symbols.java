package nativemem.view.explorer;

import java.util.ArrayList;
import java.util.List;
import nativemem.attribution.Function;
import nativemem.attribution.Functions;
import nativemem.attribution.rules.Owner;

/** Numbers the labels that are used, so that each is stored once and no other is stored at all. */
final class Symbols {
  /** The root and the owners. As nodes they have the same numbers as they have as symbols. */
  static final int GROUPS = 1 + Owner.values().length;

  static final int REMAINDER = GROUPS;

  final List<Explorer.Symbol> list = new ArrayList<>();
  private final Functions functions;
  private final int[] byFunction;

  Symbols(Functions functions) {
    this.functions = functions;
    this.byFunction = new int[functions.count()];
    list.add(new Explorer.Symbol("group", "All", ""));
    for (Owner owner : Owner.values()) {
      list.add(new Explorer.Symbol("group", owner.title, ""));
    }
    list.add(new Explorer.Symbol("remainder", "[smaller calls, merged]", ""));
  }

  int functionCount() {
    return byFunction.length;
  }

  int of(int functionId) {
    if (byFunction[functionId] == 0) {
      Function function = functions.get(functionId);
      byFunction[functionId] = list.size();
      list.add(
          new Explorer.Symbol(
              function.isJava() ? "java" : "native", function.name, function.location));
    }
    return byFunction[functionId];
  }
}
