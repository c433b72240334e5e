package nativemem.profile;

import org.jspecify.annotations.Nullable;

/**
 * A Java method or native function, as recorded but without directories.
 *
 * @param container the dotted class name, or the library's file name; empty when there is neither
 * @param descriptor the JVM method descriptor; empty for anything but Java
 */
public record Method(Kind kind, String container, String name, String descriptor) {
  /** Stands for every stack that the profiler had no more room for. */
  public static final String OVERFLOW = "storage_overflow";

  /** What the recording knew about a frame. */
  public enum Kind {
    JAVA,
    NATIVE,
    /** Code without a symbol: only its library is known. */
    STRIPPED,
    /** A JVM stub, or a marker such as {@code no_Java_frame}. */
    PSEUDO,
    /** Stands for a whole stack whose frames are not in the file. */
    LOST,
    /** The root of a stack as deep as the profiler records, whose outer frames may be missing. */
    CUT
  }

  /** Interprets the three strings that async-profiler writes for every kind of frame. */
  public static Method recorded(String className, String name, String descriptor) {
    if (!descriptor.isEmpty() && !descriptor.equals("()L;")) {
      return new Method(Kind.JAVA, className.replace('/', '.'), name, descriptor);
    }
    if (name.equals(OVERFLOW)) {
      return new Method(Kind.LOST, "", name, "");
    }
    if (!className.isEmpty()) {
      return new Method(Kind.NATIVE, baseName(className), name, "");
    }
    if (name.contains("/") || name.contains(".so") || name.endsWith(".dylib")) {
      return new Method(Kind.STRIPPED, baseName(name), baseName(name), "");
    }
    return new Method(Kind.PSEUDO, "", name, "");
  }

  public static String baseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  // Written out because a record's generated equals and hashCode are slow to link at start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Method that
        && kind == that.kind
        && name.equals(that.name)
        && container.equals(that.container)
        && descriptor.equals(that.descriptor);
  }

  @Override
  public int hashCode() {
    return 31 * (31 * container.hashCode() + name.hashCode()) + descriptor.hashCode();
  }
}
