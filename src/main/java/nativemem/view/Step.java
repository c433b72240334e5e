package nativemem.view;

import java.util.ArrayList;
import java.util.List;
import nativemem.attribution.Function;
import org.jspecify.annotations.Nullable;

/**
 * One frame of a path.
 *
 * @param location its class or library; null if it has none, or if the frame before has the same
 * @param line null when unknown
 * @param own whether it is a site's innermost frame of the reader's own code
 */
public record Step(String name, @Nullable String location, @Nullable Integer line, boolean own) {
  static Step of(Function function) {
    return new Step(
        function.name, function.location.isEmpty() ? null : function.location, null, false);
  }

  /** A site on one line: the allocating function, then the way back into the reader's code. */
  public static List<Step> route(
      Function leaf, List<Function> inner, List<Function> own, int line) {
    List<Function> functions = new ArrayList<>(inner);
    functions.addAll(own);
    // A JNI function only repeats the name of its Java method.
    if (!functions.contains(leaf) && !(leaf.name.startsWith("Java_") && !inner.isEmpty())) {
      functions.add(0, leaf);
    }
    List<Step> steps = new ArrayList<>();
    for (Function function : functions) {
      boolean first = function.equals(own.get(0));
      steps.add(
          new Step(
              function.shortName(), of(function).location, first && line > 0 ? line : null, first));
    }
    return steps;
  }
}
