package nativemem.ledger;

import java.util.List;
import nativemem.profile.Timeline;

/**
 * Everything recorded of one process. Addresses mean nothing outside their run.
 *
 * @param completeNanos up to when no event was lost to a kill or to damage
 * @param unmatchedMallocs how many more mallocs there are than frees: about as many will be live
 * @param sessions in time order
 */
public record Run(
    long durationNanos, long completeNanos, long unmatchedMallocs, List<Session> sessions) {
  /** The sampling interval that was in force at this time. */
  long intervalAt(long nanos) {
    int index = sessions.size() - 1;
    while (index > 0 && sessions.get(index).offsetNanos() > nanos) {
      index--;
    }
    return sessions.get(index).interval();
  }

  /** The slice of the timeline that holds this time. */
  int pointAt(long nanos) {
    return (int)
        Math.min(
            Timeline.POINTS - 1,
            (double) nanos * Timeline.POINTS / Math.max(1, (double) durationNanos));
  }
}
