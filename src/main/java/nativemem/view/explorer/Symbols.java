package nativemem.view.explorer;

import java.util.ArrayList;
import java.util.List;
import nativemem.attribution.CallTree;
import nativemem.attribution.Function;
import nativemem.attribution.Functions;
import nativemem.attribution.rules.Owner;

/** Numbers the labels that are used, so that each is stored once and no other is stored at all. */
final class Symbols {
  /**
   * It follows the root and the owners, which have the same numbers as symbols as they have as
   * nodes.
   */
  static final int REMAINDER = CallTree.FIRST_CALL;

  final List<Explorer.Symbol> list = new ArrayList<>();
  private final Functions functions;
  private final int[] byFunction;

  Symbols(Functions functions) {
    this.functions = functions;
    this.byFunction = new int[functions.count()];
    list.add(new Explorer.Symbol("group", "All", "", ""));
    for (Owner owner : Owner.values()) {
      list.add(new Explorer.Symbol("group", owner.title, "", ""));
    }
    list.add(new Explorer.Symbol("remainder", "[smaller calls, merged]", "", ""));
  }

  int of(int functionId) {
    if (byFunction[functionId] == 0) {
      Function function = functions.get(functionId);
      byFunction[functionId] = list.size();
      boolean shortened = !function.isJava() && !function.shortName().equals(function.name);
      list.add(
          new Explorer.Symbol(
              function.isJava() ? "java" : "native",
              function.name,
              function.location,
              shortened ? function.shortName() : ""));
    }
    return byFunction[functionId];
  }
}
