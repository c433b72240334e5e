package nativemem.profile;

/**
 * A recorded call stack. Stacks are interned, and {@code id} numbers them from zero.
 *
 * @param frames leaf first; never empty
 * @param atDepthLimit as deep as the profiler records, so its outer frames may be missing
 */
public record Stack(int id, Frame[] frames, boolean atDepthLimit) {}
