package nativemem.attribution;

import nativemem.attribution.rules.Names;
import nativemem.attribution.rules.Origin;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.OwnerMarks;
import nativemem.attribution.rules.Role;
import nativemem.profile.Method;
import org.jspecify.annotations.Nullable;

/** A function as reports name it. {@link Functions} interns them, so identity is equality. */
public final class Function implements Comparable<Function> {
  /** Where its code is: a path in the checkout, and that file's address. */
  public record Source(String file, String url) {}

  /** Null unless links were asked for and its file was found. */
  public final @Nullable Source source;

  /** Numbers the functions from zero. */
  public final int id;

  public final Method.Kind kind;

  /** {@code main(String[])}, or a native symbol. */
  public final String name;

  /** The class or the library; empty if there is neither. */
  public final String location;

  /** {@code pkg.Class.method}, or a native symbol. */
  public final String qualifiedName;

  final Role role;
  public final Origin origin;
  final @Nullable Owner mark;

  /** The owner of what is allocated below this method; null if its callers decide that. */
  final @Nullable Owner ownerOfCallees;

  /** The code base that it belongs to: its library, or the start of its package. */
  public final String project;

  /** Whether the JVM made it up, so that there is no source line to go and fix. */
  private final boolean generated;

  Function(
      int id,
      Method.Kind kind,
      String name,
      String location,
      String qualifiedName,
      Origin origin,
      String project,
      @Nullable Source source) {
    this.source = source;
    this.id = id;
    this.kind = kind;
    this.name = name;
    this.location = location;
    this.qualifiedName = qualifiedName;
    this.origin = origin;
    this.project = project;
    this.role = Role.of(qualifiedName);
    this.generated =
        location.contains("$$")
            || location.contains("$Proxy")
            || location.contains("$jnr$ffi$")
            || location.endsWith("_jmhTest")
            || kind == Method.Kind.PSEUDO;
    // An application's own CompileTask::run says nothing about the JIT compiler.
    boolean canMark = kind != Method.Kind.NATIVE || origin == Origin.JVM || origin == Origin.JDK;
    Owner byLibrary = origin == Origin.JVM ? OwnerMarks.ofLibrary(location) : null;
    this.mark =
        byLibrary != null ? byLibrary : canMark ? OwnerMarks.of(qualifiedName, isJava()) : null;
    this.ownerOfCallees = isJava() ? ownerOfCallees() : null;
  }

  private @Nullable Owner ownerOfCallees() {
    // What a class's static initialiser allocates is the application's, whatever set it off. So is
    // what its own code does inside a class loader.
    if (name.equals("<clinit>()") || origin == Origin.OTHER) {
      return Owner.APPLICATION;
    }
    return origin == Origin.PROFILER ? Owner.PROFILER : mark == Owner.APPLICATION ? null : mark;
  }

  boolean allocatesForCaller() {
    return role == Role.HOOK || role == Role.WRAPPER;
  }

  public boolean isJava() {
    return kind == Method.Kind.JAVA;
  }

  /** {@code Class.method}, or a native symbol: short enough to put several on one line. */
  public String shortName() {
    return isJava()
        ? qualifiedName.substring(location.lastIndexOf('.') + 1)
        : Names.withoutTemplates(name);
  }

  boolean isGenerated() {
    return generated;
  }

  @Override
  public int compareTo(Function other) {
    int byName = name.compareTo(other.name);
    return byName != 0 ? byName : location.compareTo(other.location);
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  public boolean isInJavaLibrary() {
    return isJava() && origin != Origin.JDK;
  }
}
