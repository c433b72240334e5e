package nativemem.profile;

/** A recorded call stack, leaf first and never empty. Stacks are interned. */
public final class Stack {
  private final int id;
  private final int[] frameIds;
  private final Frame[] framesById;
  private final boolean atDepthLimit;

  /** Holds ids, because millions of references would be the collector's main work. */
  public Stack(int id, int[] frameIds, Frame[] framesById, boolean atDepthLimit) {
    this.id = id;
    this.frameIds = frameIds;
    this.framesById = framesById;
    this.atDepthLimit = atDepthLimit;
  }

  /** Numbers the stacks from zero. */
  public int id() {
    return id;
  }

  public int depth() {
    return frameIds.length;
  }

  public Frame frame(int index) {
    return framesById[frameIds[index]];
  }

  /** Whether it is as deep as the profiler records, so that its outer frames may be missing. */
  public boolean atDepthLimit() {
    return atDepthLimit;
  }
}
