package nativemem.view;

import nativemem.profile.Profile;
import nativemem.profile.Timeline;
import org.jspecify.annotations.Nullable;

/**
 * Live bytes over a recording, in equal slices.
 *
 * @param live at the end of each slice
 * @param highest the most during each slice
 */
public record LiveTimeline(
    double seconds, long[] live, long[] highest, double peakSeconds, int peakPoint) {
  /** Null when frees are unknown. */
  public static @Nullable LiveTimeline of(Profile profile) {
    Timeline timeline = profile.timeline();
    return timeline == null
        ? null
        : new LiveTimeline(
            timeline.durationNanos() / 1e9,
            timeline.live(),
            timeline.highest(),
            timeline.peakNanos() / 1e9,
            timeline.peakPoint());
  }
}
