package nativemem.profile;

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
}
