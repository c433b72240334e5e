package nativemem.view;

import com.carrotsearch.hppc.IntArrayList;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.attribution.Analysis;
import nativemem.attribution.CallTree;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.PrefixTree;
import org.jspecify.annotations.Nullable;

/**
 * One whole stack with its bytes.
 *
 * @param frames qualified names, root first
 * @param baselineBytes null outside a comparison
 */
public record StackLine(List<String> frames, long bytes, @Nullable Long baselineBytes) {
  /**
   * Stacks that read the same become one line: owners and overloads do not show here. Lines are
   * spelled out only when asked for, as together they are many times the size of their tree.
   */
  public static List<StackLine> of(Cost cost, Analysis analysis, @Nullable Analysis baseline) {
    CallTree calls = analysis.calls();
    Map<String, Integer> firstWithName = new HashMap<>();
    int[] labels = new int[calls.functions.count()];
    for (int id = 0; id < labels.length; id++) {
      labels[id] =
          Objects.requireNonNullElse(
              firstWithName.putIfAbsent(calls.functions.get(id).qualifiedName, id), id);
    }
    PrefixTree names = new PrefixTree();
    int[] merged = new int[calls.nodes.size()];
    for (int node = CallTree.FIRST_CALL; node < merged.length; node++) {
      merged[node] = names.child(merged[calls.nodes.parent(node)], labels[calls.nodes.label(node)]);
    }
    Amounts after =
        analysis.sumBy(cost, stack -> merged[analysis.named().callNode(stack)], names.size());
    Amounts before =
        baseline == null
            ? null
            : baseline.sumBy(cost, stack -> merged[baseline.named().callNode(stack)], names.size());
    IntArrayList ends = new IntArrayList();
    for (int node = 0; node < names.size(); node++) {
      if (after.samples(node) > 0 || (before != null && before.samples(node) > 0)) {
        ends.add(node);
      }
    }
    return new AbstractList<>() {
      @Override
      public int size() {
        return ends.size();
      }

      @Override
      public StackLine get(int index) {
        int end = ends.get(index);
        List<String> frames = new ArrayList<>();
        for (int node = end; node != PrefixTree.ROOT; node = names.parent(node)) {
          frames.add(calls.functions.get(names.label(node)).qualifiedName);
        }
        Collections.reverse(frames);
        return new StackLine(frames, after.bytes(end), before == null ? null : before.bytes(end));
      }
    };
  }
}
