package nativemem.profile;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The facts about a recording that are safe to publish. Arguments, properties, environment and
 * paths never get here.
 *
 * @param durationNanos summed over the runs
 * @param endIsLost whether a run's last chunk is unfinished, cut or damaged
 * @param interval the sampling interval in bytes, the largest if they differ; zero for every call
 * @param settings an allowlist of the profiler's settings
 * @param libraries the base names of the native libraries that the profiler knew of
 */
public record RecordingInfo(
    List<String> inputs,
    long startEpochNanos,
    long durationNanos,
    boolean endIsLost,
    int runs,
    int chunks,
    long interval,
    @Nullable String profilerVersion,
    @Nullable String jvm,
    @Nullable String os,
    Map<String, String> settings,
    List<String> libraries) {
  /**
   * The interval to advise: a prime far from any round size, so that no loop keeps step with it.
   */
  public static final String SAMPLING_OPTION = "nativemem=106033";

  public RecordingInfo with(List<String> otherInputs, List<String> otherLibraries) {
    return new RecordingInfo(
        otherInputs,
        startEpochNanos,
        durationNanos,
        endIsLost,
        runs,
        chunks,
        interval,
        profilerVersion,
        jvm,
        os,
        settings,
        otherLibraries);
  }
}
