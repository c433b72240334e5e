package nativemem.view;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import nativemem.profile.RecordingInfo;
import org.jspecify.annotations.Nullable;

/**
 * The facts about a recording that are safe to publish.
 *
 * @param inputs base names of the first few files
 * @param interval the sampling interval in bytes; zero when every call was recorded
 */
public record Recording(
    List<String> inputs,
    int inputCount,
    String start,
    double seconds,
    int runs,
    int chunks,
    long interval,
    @Nullable String profiler,
    @Nullable String jvm,
    @Nullable String os,
    Map<String, String> settings) {
  private static final int MAX_INPUTS = 5;

  public static Recording of(RecordingInfo info) {
    return new Recording(
        info.inputs().subList(0, Math.min(MAX_INPUTS, info.inputs().size())),
        info.inputs().size(),
        Instant.ofEpochSecond(TimeUnit.NANOSECONDS.toSeconds(info.startEpochNanos())).toString(),
        info.durationNanos() / 1e9,
        info.runs(),
        info.chunks(),
        info.interval(),
        info.profilerVersion(),
        info.jvm(),
        info.os(),
        info.settings());
  }
}
