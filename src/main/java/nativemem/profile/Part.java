package nativemem.profile;

import java.util.Map;

/** What a process's resident memory is split into. */
public enum Part implements Identified {
  JAVA_HEAP,
  CLASSES,
  CODE,
  THREAD_STACKS,
  MALLOC,
  /** Freed, but kept by glibc. */
  ALLOCATOR,
  MAPPED_FILES,
  OTHER;

  /** Moves up to this many bytes between parts, so that their sum stays. Returns how many. */
  public static long move(Map<Part, Long> parts, Part from, Part to, long wanted) {
    long moved = Math.max(0, Math.min(wanted, parts.getOrDefault(from, 0L)));
    parts.merge(from, -moved, Long::sum);
    parts.merge(to, moved, Long::sum);
    return moved;
  }
}
