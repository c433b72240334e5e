package nativemem.profile;

import java.util.BitSet;
import java.util.List;

/**
 * The recorded call stacks, as a {@link PrefixTree} that grows from their outermost frames. Stacks
 * are numbered from zero, and every column of a {@link Profile} has a row for each.
 *
 * @param parents by node
 * @param frameIds by node: an index into {@code frames}. The root has no frame.
 * @param leaves by stack: the node of its innermost frame
 */
public record Stacks(int[] parents, int[] frameIds, List<Frame> frames, int[] leaves) {
  public int count() {
    return leaves.length;
  }

  public Frame frame(int node) {
    return frames.get(frameIds[node]);
  }

  /** The ids of the frames on these stacks. */
  public BitSet framesOn(int[] stacks) {
    BitSet seen = new BitSet(parents.length);
    BitSet found = new BitSet(frames.size());
    for (int stack : stacks) {
      for (int node = leaves[stack];
          node != PrefixTree.ROOT && !seen.get(node);
          node = parents[node]) {
        seen.set(node);
        found.set(frameIds[node]);
      }
    }
    return found;
  }
}
