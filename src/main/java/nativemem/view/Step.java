package nativemem.view;

import java.util.ArrayList;
import java.util.List;
import nativemem.attribution.Function;
import nativemem.attribution.NamedStacks;
import org.apache.commons.lang3.ArrayUtils;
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

  /** A {@link #route} along this stack, with the line of each of the reader's frames. */
  public static List<Step> withLines(
      NamedStacks.Frames frames, List<Function> inner, List<Function> own) {
    List<Step> steps = route(frames.functions()[0], inner, own, 0);
    for (int at = 0; at < own.size(); at++) {
      int index = steps.size() - own.size() + at;
      int line = frames.lines()[Math.max(0, ArrayUtils.indexOf(frames.functions(), own.get(at)))];
      Step step = steps.get(index);
      steps.set(index, new Step(step.name, step.location, line > 0 ? line : null, step.own));
    }
    return steps;
  }

  /** Every frame with its line, leaf first. Past the reader's own frame, only up to the limit. */
  public static List<Step> whole(NamedStacks.Frames frames, Function own, int limit) {
    Function[] functions = frames.functions();
    int mark = ArrayUtils.indexOf(functions, own);
    int shown = (int) Math.min(functions.length, Math.min((long) mark + 1, limit) + limit);
    List<Step> steps = new ArrayList<>();
    for (int at = 0; at < shown; at++) {
      int line = frames.lines()[at];
      steps.add(
          new Step(
              functions[at].shortName(),
              of(functions[at]).location,
              line > 0 ? line : null,
              at == mark));
    }
    if (shown < functions.length) {
      steps.add(gap(functions.length - shown));
    }
    return steps;
  }

  static Step gap(int frames) {
    return new Step("[" + frames + " more frames]", null, null, false);
  }
}
