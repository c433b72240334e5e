package nativemem.profile;

import java.util.List;

/** The ways in which blocks are counted: the columns of a {@link Profile}. */
public enum Cost {
  ALLOCATED,
  UNFREED,
  PEAK,
  /**
   * Live when what the application itself frees was highest: the JVM and its collector cannot shift
   * that.
   */
  APPLICATION_PEAK,
  /** Freed within {@link #SHORT_LIFE_NANOS}. */
  SHORT_LIVED,
  /**
   * Unfreed, and not merely in use: the other blocks of its stack suggest that it never will be.
   */
  STRANDED,
  /** Freed by a {@code Cleaner} or finalizer, and so only once the garbage collector got to it. */
  COLLECTED,
  /** Those of the collected that a finalizer freed. */
  FINALIZED,
  /** Freed unseen: its address was allocated again, with no free in between. Only samples count. */
  FREED_UNSEEN;

  public static final long SHORT_LIFE_NANOS = 100_000_000;
  public static final List<Cost> ALL = List.of(values());
}
