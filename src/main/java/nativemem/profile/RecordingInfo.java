package nativemem.profile;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The facts about a recording that are safe to publish. Arguments, properties, environment and
 * paths never get here.
 *
 * @param durationNanos summed over the runs
 * @param endIsLost whether a run's last chunk is unfinished or cut
 * @param interval the sampling interval in bytes, the largest if they differ; zero for every call
 * @param settings an allowlist of the profiler's settings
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
    Map<String, String> settings) {}
