package nativemem.view;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Cost;
import nativemem.attribution.Function;
import nativemem.attribution.Ranked;
import nativemem.attribution.Trace;
import org.jspecify.annotations.Nullable;

/**
 * One whole stack with its bytes.
 *
 * @param frames qualified names, root first
 * @param baselineBytes null outside a comparison
 */
public record StackLine(List<String> frames, long bytes, @Nullable Long baselineBytes) {
  /** Stacks that read the same become one line: owners and overloads do not show here. */
  public static List<StackLine> of(List<Ranked<Trace>> traces, boolean comparing) {
    Map<List<String>, Cost> costs = new LinkedHashMap<>(2 * traces.size());
    for (Ranked<Trace> trace : traces) {
      costs.computeIfAbsent(names(trace.item().frames), unused -> new Cost()).add(trace.cost());
    }
    List<StackLine> lines = new ArrayList<>(costs.size());
    for (Map.Entry<List<String>, Cost> line : costs.entrySet()) {
      lines.add(
          new StackLine(
              line.getKey(),
              line.getValue().amount().bytes(),
              comparing ? line.getValue().baselineBytes() : null));
    }
    return lines;
  }

  private static List<String> names(Function[] frames) {
    String[] names = new String[frames.length];
    for (int at = 0; at < frames.length; at++) {
      names[frames.length - 1 - at] = frames[at].qualifiedName;
    }
    return Arrays.asList(names);
  }
}
