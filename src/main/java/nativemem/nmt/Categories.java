package nativemem.nmt;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known about NMT's categories. They are an open set: any other is shown as it comes. */
public final class Categories {
  /** Sized by the JVM as it sees fit, so that they differ between identical runs. */
  private static final Set<String> JVMS_OWN =
      Set.of(
          "Java Heap",
          "GC",
          "GCCardSet",
          "Code",
          "Compiler",
          "JVMCI",
          "Arena Chunk",
          "Native Memory Tracking",
          "Tracing",
          "Shared class space");

  /** The names that JDKs 8 to 25 print, beside those above and those that have a meaning below. */
  private static final Set<String> OTHER_NAMES =
      Set.of("Arguments", "Logging", "Safepoint", "Statistics", "Test", "Unknown");

  private Categories() {}

  /** Whether some JDK prints this name, so that it needs no dash to be told from a log's words. */
  static boolean isKnown(String name) {
    return isJvmsOwn(name) || OTHER_NAMES.contains(name) || meaning(name) != null;
  }

  public static boolean isJvmsOwn(String name) {
    return JVMS_OWN.contains(name);
  }

  /** What growth in this category usually means, in Markdown; null if we cannot say. */
  public static @Nullable String meaning(String name) {
    return switch (name) {
      case "Java Heap" -> "The heap is expanding towards `-Xmx`. A heap dump shows what fills it.";
      case "Class", "Metaspace" ->
          "Usually classes being loaded and never unloaded: generated proxies, scripts or leaked class loaders.";
      case "Thread", "Thread Stack" ->
          "Usually more threads, as when they are started and never end, or deeper stacks. See `jcmd PID Thread.print`.";
      case "Code" -> "Compiled code. It grows during warm-up, up to `-XX:ReservedCodeCacheSize`.";
      case "GC", "GCCardSet" ->
          "The collector's tables and remembered sets, which grow with the heap and the references in it.";
      case "Compiler", "JVMCI", "Arena Chunk" ->
          "Mostly the JIT compiler's working memory, which is given back after a burst of compilation.";
      case "Other" ->
          "Usually direct `ByteBuffer`s, `Unsafe.allocateMemory` or FFM arenas. A malloc profile names the Java caller.";
      case "Internal" ->
          "On JDK 8, usually direct `ByteBuffer`s or `Unsafe.allocateMemory`. Later, JNI handles, agents or the JVM's own tables.";
      case "Symbol" ->
          "Usually names from newly loaded classes, or strings passed to `String.intern`.";
      case "Native Memory Tracking" ->
          "NMT's own overhead, which grows with the number of malloc blocks.";
      case "Tracing" -> "Flight Recorder's buffers.";
      case "Object Monitors", "Synchronization", "Synchronizer" ->
          "Usually objects that are locked under contention or waited on.";
      case "Serviceability" -> "Usually a JVMTI agent, a debugger or diagnostic commands.";
      case "Module" -> "Usually new class loaders, each with its own module tables.";
      case "String Deduplication" ->
          "The table behind `-XX:+UseStringDeduplication`, which grows with distinct strings.";
      default -> null;
    };
  }
}
