package nativemem.findings;

import java.util.ArrayList;
import java.util.List;
import nativemem.findings.process.Growth;
import nativemem.profile.Amount;
import nativemem.profile.Identified;
import org.jspecify.annotations.Nullable;

/**
 * One thing to fix, or to know about.
 *
 * @param bytesPerSecond null unless it grows at a known rate
 * @param blocks the malloc blocks behind it; null for growth that only the process's readings show
 * @param resident the part of the process that grew with it, which its bytes include
 */
public record Finding(
    Kind kind,
    long bytes,
    @Nullable Long bytesPerSecond,
    @Nullable Blocks blocks,
    @Nullable Growth resident) {
  /** docs/reading.md gives the evidence behind each. */
  public enum Kind implements Identified {
    LEAK(Diagnosis.LEAK),
    NEVER_CLOSED(Diagnosis.LEAK),
    THREAD_LEAK(Diagnosis.LEAK),
    CLASS_LOADER_LEAK(Diagnosis.LEAK),
    POOL(Diagnosis.GROWTH),
    JAVA_HEAP(Diagnosis.GROWTH),
    MAPPED_FILES(Diagnosis.GROWTH),
    ALLOCATOR(Diagnosis.GROWTH),
    UNEXPLAINED(Diagnosis.GROWTH);

    public final Diagnosis diagnosis;

    Kind(Diagnosis diagnosis) {
      this.diagnosis = diagnosis;
    }
  }

  /**
   * The evidence in a recording.
   *
   * @param site the one that holds the most, and so names the finding
   * @param stacks of all its sites
   * @param held what the finding's bytes count
   * @param objects how many threads or class loaders; otherwise null
   * @param lines those on which the function that names it allocates for it
   * @param mayHaveCleaner whether a cleaner could yet free it, as no collection ran
   */
  public record Blocks(
      Site site,
      int[] stacks,
      Amount held,
      @Nullable Long objects,
      List<Integer> lines,
      boolean mayHaveCleaner) {}

  /**
   * Orders by bytes, except that what is bounded, a pool or the Java heap, never outranks a leak.
   */
  static List<Finding> ranked(List<Finding> findings) {
    List<Finding> ranked = new ArrayList<>(findings);
    ranked.sort((a, b) -> Long.compare(b.bytes, a.bytes));
    int afterLeaks = 0;
    for (int at = 0; at < ranked.size(); at++) {
      afterLeaks = ranked.get(at).kind.diagnosis == Diagnosis.LEAK ? at + 1 : afterLeaks;
    }
    ranked.subList(0, afterLeaks).sort((a, b) -> Boolean.compare(a.isBounded(), b.isBounded()));
    return ranked;
  }

  private boolean isBounded() {
    return kind == Kind.POOL || kind == Kind.JAVA_HEAP;
  }
}
