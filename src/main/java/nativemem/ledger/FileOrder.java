package nativemem.ledger;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;

/** Passes segments on as they lie in the file, for sums that do not depend on time. */
final class FileOrder implements Relay.Producer {
  private final Iterator<Segment> segments;

  FileOrder(List<Segment> segments) {
    this.segments = segments.iterator();
  }

  @Override
  public boolean fill(EventBatch batch, int wanted) throws IOException {
    while (batch.count < wanted && segments.hasNext()) {
      segments.next().decode(batch);
    }
    return segments.hasNext();
  }
}
