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
 * @param file its source's path in the checkout; null, like the {@code url} of its line, if unknown
 */
public record Step(
    String name,
    @Nullable String location,
    @Nullable Integer line,
    boolean own,
    @Nullable String file,
    @Nullable String url) {

  Step(String name, @Nullable String location) {
    this(name, location, null, false, null, null);
  }

  static Step of(Function function) {
    return new Step(function.name, function.location.isEmpty() ? null : function.location);
  }

  /** A function under its short name. The line is zero when unknown. */
  public static Step at(Function function, int line, boolean own) {
    Function.Source source = function.source;
    return new Step(
        function.shortName(),
        of(function).location,
        line > 0 ? line : null,
        own,
        source == null ? null : source.file(),
        source == null ? null : source.url() + (line > 0 ? "#L" + line : ""));
  }

  public Step unlinked() {
    return new Step(name, location, line, own, null, null);
  }

  /** A site on one line: the allocating function, then the way back into the reader's code. */
  public static List<Step> route(
      @Nullable Function leaf, List<Function> inner, List<Function> own, int line) {
    List<Function> functions = new ArrayList<>(inner);
    functions.addAll(own);
    // A JNI function only repeats the name of its Java method.
    if (leaf != null
        && !functions.contains(leaf)
        && !(leaf.name.startsWith("Java_") && !inner.isEmpty())) {
      functions.add(0, leaf);
    }
    List<Step> steps = new ArrayList<>();
    for (Function function : functions) {
      boolean first = function.equals(own.get(0));
      steps.add(at(function, first ? line : 0, first));
    }
    return steps;
  }

  /** A {@link #route} along this stack, with the line of each of the reader's frames. */
  public static List<Step> withLines(
      NamedStacks.Frames frames,
      @Nullable Function leaf,
      List<Function> inner,
      List<Function> own) {
    List<Step> steps = route(leaf, inner, own, 0);
    for (int at = 0; at < own.size(); at++) {
      int index = steps.size() - own.size() + at;
      int line = frames.lines()[Math.max(0, ArrayUtils.indexOf(frames.functions(), own.get(at)))];
      steps.set(index, at(own.get(at), line, at == 0));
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
      steps.add(at(functions[at], frames.lines()[at], at == mark));
    }
    if (shown < functions.length) {
      steps.add(gap(functions.length - shown));
    }
    return steps;
  }

  static Step gap(int frames) {
    return new Step("[" + frames + " more frames]", null);
  }
}
