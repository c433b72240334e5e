package nativemem.findings.process;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Analysis;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Part;
import nativemem.profile.ProcessHistory;
import nativemem.profile.ProcessHistory.Trait;
import nativemem.profile.ProcessReading;
import nativemem.profile.RecordingInfo;
import nativemem.profile.Timeline;
import nativemem.profile.Usage;
import org.apache.commons.lang3.math.NumberUtils;

/** A recording's live bytes at the moments of a process's readings. */
final class LiveBytes {
  private final Analysis analysis;
  private final Timeline timeline;
  private final long start;
  private final long duration;
  private final long leftOut;
  private final boolean endIsLost;

  LiveBytes(Analysis analysis, Timeline timeline, ProcessHistory history) {
    this.analysis = analysis;
    this.timeline = timeline;
    RecordingInfo info = analysis.profile().info();
    // Separate runs are laid over each other, so each spans the whole timeline.
    boolean sameClock = history.has(Trait.TIMED) && info.runs() == 1;
    start = sameClock ? info.startEpochNanos() : history.first().epochNanos();
    duration =
        Math.max(1, sameClock ? timeline.durationNanos() : history.last().epochNanos() - start);
    endIsLost = info.endIsLost();
    long bytes = 0;
    for (Usage usage : analysis.profile().leftOut().values()) {
      bytes += usage.unfreed().bytes();
    }
    leftOut = bytes;
  }

  /** What filters left out is taken to have grown evenly: it is still in the process. */
  long at(ProcessReading reading) {
    double share = Math.max(0, (double) (reading.epochNanos() - start) / duration);
    if (share >= 1) {
      // A kill loses the last seconds, in which things went on as before.
      return Math.round(atEnd() * (endIsLost ? share : 1));
    }
    double slices = share * Timeline.POINTS;
    int slice = Math.min(Timeline.POINTS - 1, (int) slices);
    long before = slice == 0 ? 0 : timeline.live()[slice - 1];
    return Math.round(
        before + (slices - slice) * (timeline.live()[slice] - before) + share * leftOut);
  }

  private long atEnd() {
    return timeline.live()[Timeline.POINTS - 1] + leftOut;
  }

  /**
   * The most that they can have grown between two readings, the later of which may have caught a
   * batch at work. If the recording is of another time, their growth during that.
   */
  long growth(ProcessReading from, ProcessReading to) {
    long slice = (long) ((double) (to.epochNanos() - start) / duration * Timeline.POINTS);
    int near = (int) Math.max(1, Math.min(Timeline.POINTS - 1, slice));
    long highest = Math.max(timeline.highest()[near - 1], timeline.highest()[near]);
    return covers(from, to) ? Math.max(at(to), highest) - at(from) : atEnd();
  }

  /** Whether the recording ran from about the one reading to about the other. */
  boolean covers(ProcessReading from, ProcessReading to) {
    long span = to.epochNanos() - from.epochNanos();
    long shared =
        (endIsLost ? to.epochNanos() : Math.min(to.epochNanos(), start + duration))
            - Math.max(from.epochNanos(), start);
    return shared >= span * 0.9;
  }

  /** The compiler's scratch memory, which it frees and the allocator keeps in every young JVM. */
  long compilerScratch() {
    long[] live = analysis.ownedBy(Owner.JIT).live();
    return NumberUtils.max(live) - live[live.length - 1];
  }

  /**
   * Where the JVM did not say how much malloc holds, the recording does, for the blocks that it saw
   * made. They fill what the arenas grew by, and then what is not told apart.
   */
  List<ProcessReading> place(List<ProcessReading> readings) {
    ProcessReading first = readings.get(0);
    List<ProcessReading> placed = new ArrayList<>();
    for (ProcessReading reading : readings) {
      Map<Part, Long> parts = new EnumMap<>(reading.parts());
      long grown = Math.max(0, at(reading) - at(first));
      long inArenas = reading.bytes(Part.MALLOC) - first.bytes(Part.MALLOC);
      if (parts.containsKey(Part.MALLOC)) {
        Part.move(parts, Part.MALLOC, Part.ALLOCATOR, inArenas - grown);
      }
      long room = reading.bytes(Part.OTHER) - first.bytes(Part.OTHER);
      Part.move(parts, Part.OTHER, Part.MALLOC, Math.min(room, grown - Math.max(0, inArenas)));
      placed.add(reading.with(parts));
    }
    return placed;
  }
}
