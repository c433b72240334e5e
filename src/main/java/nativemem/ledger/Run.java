package nativemem.ledger;

import java.util.List;

/**
 * Everything recorded of one process. Addresses mean nothing outside their run.
 *
 * @param sessions in time order
 */
public record Run(long durationNanos, List<Session> sessions) {
  /** The sampling interval that was in force at this time. */
  long intervalAt(long nanos) {
    int index = sessions.size() - 1;
    while (index > 0 && sessions.get(index).offsetNanos() > nanos) {
      index--;
    }
    return sessions.get(index).interval();
  }
}
