package nativemem.view.explorer;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import nativemem.attribution.Analysis;
import nativemem.profile.RecordingInfo;
import nativemem.profile.Timeline;
import nativemem.view.Reportable;
import nativemem.view.process.ProcessView;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * What the charts of a page span. Live bytes and resident memory share one time axis if they can.
 *
 * @param live the first and last second of the charts of live bytes
 * @param resident the same for resident memory; empty if the readings have no times
 * @param readings the second of each point of resident memory, on its axis
 * @param reachesLimit whether the chart of resident memory goes up to the container's limit
 */
public record Axes(
    List<Double> live, List<Double> resident, List<Double> readings, boolean reachesLimit) {
  /** An axis is not stretched to more than this many times its data, which would flatten them. */
  private static final int MAX_STRETCH = 4;

  public static Axes of(Reportable reportable, @Nullable ProcessView process) {
    double seconds = 0;
    for (Analysis side : reportable.analyses()) {
      Timeline timeline = side.profile().timeline();
      seconds = Math.max(seconds, timeline == null ? 0 : timeline.durationNanos() / 1e9);
    }
    List<Double> live = List.of(0.0, seconds);
    if (process == null) {
      return new Axes(live, List.of(), List.of(), false);
    }
    Long limit = process.limit();
    boolean reachesLimit =
        limit != null && limit / MAX_STRETCH <= NumberUtils.max(process.series());
    List<Double> times = process.seconds();
    String start = process.start();
    if (times == null || start == null) {
      return new Axes(live, List.of(), List.of(), reachesLimit);
    }
    double span = times.get(times.size() - 1);
    RecordingInfo info = seconds == 0 ? null : reportable.analyses().get(0).profile().info();
    // Several runs are laid over each other, so their seconds are no clock's.
    if (info != null && info.runs() == 1) {
      Instant recorded = Instant.EPOCH.plusNanos(info.startEpochNanos());
      double offset = Duration.between(recorded, Instant.parse(start)).toMillis() / 1e3;
      List<Double> both = List.of(Math.min(0, offset), Math.max(seconds, offset + span));
      if (both.get(1) - both.get(0) <= MAX_STRETCH * Math.min(seconds, span)) {
        return new Axes(
            both, both, times.stream().map(time -> offset + time).toList(), reachesLimit);
      }
    }
    return new Axes(live, List.of(0.0, span), times, reachesLimit);
  }
}
