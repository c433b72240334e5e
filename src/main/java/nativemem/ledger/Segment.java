package nativemem.ledger;

import java.io.IOException;

/** A stretch of a file's events, which stays on disk until the replay reaches its earliest one. */
public interface Segment {
  long earliestTick();

  /** Appends the events in file order. Called once. */
  void decode(EventBatch into) throws IOException;
}
