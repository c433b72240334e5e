package nativemem.attribution;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nativemem.attribution.rules.Owner;
import org.jspecify.annotations.Nullable;

/** A stack as reports show it, with its owner. Equal traces of different recordings are equal. */
public final class Trace implements Comparable<Trace> {
  /** Leaf first; never empty. */
  public final Function[] frames;

  public final Owner owner;
  private final int hash;

  Trace(Function[] frames, Owner owner) {
    long mixed = owner.ordinal();
    for (Function frame : frames) {
      mixed = (mixed + frame.id + 1) * 0x9E3779B97F4A7C15L;
    }
    this.frames = frames;
    this.owner = owner;
    this.hash = Long.hashCode(mixed);
  }

  /** How many frames two stacks share, at most {@code limit}, after skipping some from the root. */
  public static int sharedFromRoot(Function[] one, Function[] other, int skipped, int limit) {
    int most = Math.min(limit, Math.min(one.length, other.length) - skipped);
    int shared = 0;
    while (shared < most
        && one[one.length - 1 - skipped - shared].id
            == other[other.length - 1 - skipped - shared].id) {
      shared++;
    }
    return shared;
  }

  /** Whether it was deeper than the profiler records, and so lacks its outer frames. */
  public boolean isCut() {
    return frames[frames.length - 1].name.equals(Functions.CUT_MARKER);
  }

  /** The qualified names from the leaf up to and including this frame. */
  public List<String> namesUpTo(Function last) {
    List<String> names = new ArrayList<>();
    for (int at = 0; at < frames.length && (at == 0 || !frames[at - 1].equals(last)); at++) {
      names.add(frames[at].qualifiedName);
    }
    return names;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Trace that
        && hash == that.hash
        && owner == that.owner
        && Arrays.equals(frames, that.frames);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public int compareTo(Trace other) {
    int byFrames = Arrays.compare(frames, other.frames);
    return byFrames != 0 ? byFrames : owner.compareTo(other.owner);
  }
}
