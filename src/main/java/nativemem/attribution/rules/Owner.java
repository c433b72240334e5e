package nativemem.attribution.rules;

import java.util.List;

/** Why memory was allocated: the report's categories. */
public enum Owner {
  APPLICATION("application", "Application"),
  JIT("jit", "JIT compiler"),
  GC("gc", "Garbage collector"),
  CLASS_LOADING("class-loading", "Class loading"),
  OTHER_JVM("other-jvm", "Other JVM"),
  PROFILER("profiler", "Profiler"),
  /** The stack was lost, so nothing can be said. */
  UNKNOWN("unknown", "Unknown");

  public static final List<Owner> ALL = List.of(values());

  public final String id;
  public final String title;

  Owner(String id, String title) {
    this.id = id;
    this.title = title;
  }

  public boolean isJvm() {
    return this != APPLICATION && this != PROFILER && this != UNKNOWN;
  }

  /** A lost stack may well be the application's, so it must not be tucked away with the JVM's. */
  public boolean mayBeApplication() {
    return this == APPLICATION || this == UNKNOWN;
  }
}
