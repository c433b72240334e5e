package nativemem.nmt;

import java.util.List;

/** The numbers that NMT gives for a process, a category or a call site. Sizes are in bytes. */
public enum Figure {
  RESERVED("reserved"),
  COMMITTED("committed"),
  MALLOC("malloc"),
  /** Blocks outstanding, not calls made. */
  BLOCKS("blocks"),
  MALLOC_PEAK("mallocPeak"),
  MMAP_RESERVED("mmapReserved"),
  MMAP_COMMITTED("mmapCommitted"),
  MMAP_PEAK("mmapPeak"),
  ARENA("arena"),
  ARENAS("arenas"),
  ARENA_PEAK("arenaPeak"),
  STACK_RESERVED("stackReserved"),
  STACK_COMMITTED("stackCommitted"),
  STACK_PEAK("stackPeak"),
  TRACKING_OVERHEAD("trackingOverhead"),
  THREADS("threads"),
  CLASSES("classes"),
  INSTANCE_CLASSES("instanceClasses"),
  /** Not NMT's own figure, but recorded beside it by JFR and by VM.info. */
  RESIDENT("resident");

  public static final List<Figure> ALL = List.of(values());

  public final String id;

  Figure(String id) {
    this.id = id;
  }

  /** Counts are printed exactly, whatever the report's scale. */
  public boolean isCount() {
    return switch (this) {
      case BLOCKS, ARENAS, THREADS, CLASSES, INSTANCE_CLASSES -> true;
      default -> false;
    };
  }
}
