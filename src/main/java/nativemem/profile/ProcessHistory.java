package nativemem.profile;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The readings of one process. It holds only what a report may print: no addresses, paths or
 * arguments.
 *
 * @param readings in time order; at least one, and all with the same parts
 * @param startEpochNanos when the JVM started
 * @param limit the container's memory limit in bytes
 * @param maxHeap the bytes to which the Java heap may grow
 * @param heapDoubt by how many bytes the heap's part may be too low, where it is an estimate
 * @param droppedEvents the profiler's own count at the last reading, apart from the ends of chunks
 */
public record ProcessHistory(
    List<ProcessReading> readings,
    Set<Trait> traits,
    @Nullable Long startEpochNanos,
    @Nullable Long limit,
    @Nullable Long maxHeap,
    long heapDoubt,
    @Nullable Long droppedEvents) {
  /** The line by which a reading says that {@link Trait#LATE_LIBRARIES_HOOKED} holds. */
  public static final String HOOKED_MARK = "Libraries are hooked as they are opened.";

  /** The word that precedes {@code droppedEvents} in a reading. */
  public static final String DROPPED_MARK = "samples_skipped_within_chunks_total";

  /**
   * After so many young collections an object is old, and only then does G1 unload it as a class
   * loader.
   */
  public static final int TENURE = 15;

  /** The subfolder for processes that were recorded but are not to be reported on. */
  public static final String SET_ASIDE = "set-aside-build-tool";

  /** What is known of the process, and of how it was read. */
  public enum Trait implements Identified {
    /** The readings have real times. */
    TIMED,
    /** The parts were measured in a memory map, and not estimated from the JVM's own figures. */
    MAPPED,
    /** The collector's figure for the heap in use includes all garbage not yet collected. */
    HEAP_USE_HAS_GARBAGE,
    /** Most of what the last collection looked at for the first time was still in use. */
    LAST_COLLECTION_KEPT_MOST,
    /** Classes outlived a collection that could unload them, in the later half of the readings. */
    CLASSES_OUTLIVED_COLLECTION,
    /** RSS counts the heap's pages up to three times, as ZGC maps them before JDK 21. */
    HEAP_MAPPED_THRICE,
    /** An allocator such as jemalloc stands in for glibc's. */
    OTHER_ALLOCATOR,
    /** The standard C++ library was preloaded before that allocator, so {@code new} is recorded. */
    NEW_CALLS_MALLOC,
    /** Libraries that native code opened were hooked while the recording ran. */
    LATE_LIBRARIES_HOOKED;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public ProcessReading first() {
    return readings.get(0);
  }

  public ProcessReading last() {
    return readings.get(readings.size() - 1);
  }
}
