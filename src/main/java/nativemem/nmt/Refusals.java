package nativemem.nmt;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What jcmd or another JVM prints in place of a HotSpot report, and what to do about each. */
final class Refusals {
  private static final String TAKE_A_REPORT =
      "Save the output of `jcmd PID VM.native_memory summary scale=B`";

  static final String NOT_NMT =
      "This is not a JFR recording or an NMT report. Record with async-profiler's `nativemem` option to a `.jfr` file, or save the output of `jcmd PID VM.native_memory summary`.";

  static final String NO_FIGURES =
      "The NMT report is cut off before its first figures. " + TAKE_A_REPORT + " again.";

  private static final String BASELINE_ONLY =
      "This only confirms a baseline, which stays inside the JVM. Save the output of `jcmd PID VM.native_memory summary.diff`.";
  private static final String OPEN_J9 =
      "This is an OpenJ9 javacore, whose memory figures are not read. Give a HotSpot NMT report, or record with async-profiler's `nativemem` option.";
  private static final String NATIVE_IMAGE =
      "This is the memory report of a GraalVM native image, which is not read. Give a HotSpot NMT report, or a JFR recording with `jdk.NativeMemoryUsage` events.";

  private record Refusal(String answer, String causeAndRemedy) {}

  private static final List<Refusal> ALL =
      List.of(
          new Refusal(
              "Native memory tracking is not enabled",
              "Native memory tracking is not enabled in that JVM. Restart it with `-XX:NativeMemoryTracking=summary`."),
          new Refusal(
              "Native memory tracking has been shutdown",
              "Native memory tracking was shut down in that JVM. Restart it with `-XX:NativeMemoryTracking=summary`."),
          new Refusal(
              "Detail tracking is not enabled",
              "Detail tracking is not enabled in that JVM. Restart it with `-XX:NativeMemoryTracking=detail`, or ask jcmd for `summary`."),
          new Refusal(
              "No detail baseline for comparison",
              "The JVM had no detail baseline to compare with. Start it with `-XX:NativeMemoryTracking=detail`, and run `jcmd PID VM.native_memory baseline` before `detail.diff`."),
          new Refusal(
              "No baseline for comparison",
              "The JVM had no baseline to compare with. Run `jcmd PID VM.native_memory baseline` before `summary.diff`."),
          new Refusal(
              "Incorrect scale value",
              "jcmd refused the scale. Run it with `scale=KB`, `scale=MB` or `scale=GB`; newer JDKs also take `scale=B`."),
          new Refusal("Baseline taken", BASELINE_ONLY),
          new Refusal("Baseline succeeded", BASELINE_ONLY),
          new Refusal(
              "Native Memory Tracking Statistics",
              "These are NMT's statistics about itself, not a report. " + TAKE_A_REPORT + "."),
          new Refusal("NATIVEMEMINFO", OPEN_J9),
          new Refusal("MEMUSER", OPEN_J9),
          new Refusal("count at peak=", NATIVE_IMAGE),
          new Refusal("Peak total used memory", NATIVE_IMAGE),
          new Refusal(
              "AttachNotSupportedException",
              "jcmd could not attach to the JVM. Check the process id, and run jcmd as the JVM's user, in its container."));

  private Refusals() {}

  /** The cause and the remedy; null if the line is not one of these answers. */
  static @Nullable String explain(String line) {
    for (Refusal refusal : ALL) {
      if (line.contains(refusal.answer)) {
        return refusal.causeAndRemedy;
      }
    }
    return null;
  }
}
