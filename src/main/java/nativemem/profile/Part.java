package nativemem.profile;

/** What a process's resident memory is split into. */
public enum Part {
  JAVA_HEAP,
  CLASSES,
  CODE,
  THREAD_STACKS,
  MALLOC,
  /** Freed, but kept by glibc. */
  ALLOCATOR,
  MAPPED_FILES,
  OTHER
}
