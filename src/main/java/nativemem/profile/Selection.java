package nativemem.profile;

import org.jspecify.annotations.Nullable;

/**
 * Tells the ledger which allocations count. Frees are always matched against all of them, so a
 * filter can never make a freed block look live. Each question is asked once. A stack past the end
 * of the recording's {@link Stacks} is one whose frames are lost.
 */
public interface Selection {
  /** Why allocations from this stack are left out, or null if they count. */
  @Nullable String leavesOut(int stack);

  /** Why allocations on this thread are left out, or null if they count. */
  @Nullable String leavesOutThread(String name);

  /** Whether this stack counts towards {@link Cost#APPLICATION_PEAK}. */
  boolean isInApplicationPeak(int stack);

  /** Allocations count from this time after the start of their run. */
  long fromNanos();

  long toNanos();
}
