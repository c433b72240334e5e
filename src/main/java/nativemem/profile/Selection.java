package nativemem.profile;

import org.jspecify.annotations.Nullable;

/**
 * Tells the ledger which allocations count. Frees are always matched against all of them, so a
 * filter can never make a freed block look live.
 */
public interface Selection {
  /** Why allocations from this stack are left out, or null if they count. Asked once a stack. */
  @Nullable String leavesOut(Stack stack);

  /** Why allocations on this thread are left out, or null if they count. Asked once a thread. */
  @Nullable String leavesOutThread(String name);

  boolean isApplication(Stack stack);

  /** Allocations count from this time after the start of their run. */
  long fromNanos();

  long toNanos();
}
