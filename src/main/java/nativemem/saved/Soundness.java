package nativemem.saved;

import java.util.List;
import nativemem.profile.Amounts;
import nativemem.profile.Lives;
import nativemem.profile.ProcessHistory;
import nativemem.profile.Profile;
import nativemem.profile.RecordingInfo;
import nativemem.profile.Series;
import nativemem.profile.Timeline;

/** What the rest of the program takes for granted of a profile, since a replay guarantees it. */
final class Soundness {
  private Soundness() {}

  static void check(SavedProfile saved) throws Unreadable {
    Profile profile = saved.profile();
    int stacks = profile.stacks().count();
    require(profile.sizes().size() <= Long.SIZE + 1);
    for (Amounts column : profile.costs().values()) {
      Amounts.Numbers numbers = column.numbers();
      require(numbers.interval() >= 0);
      checkColumn(numbers.bytes(), stacks);
      checkColumn(numbers.samples(), stacks);
      checkColumn(numbers.addedBytes(), numbers.interval() == 0 ? 0 : stacks);
      checkColumn(numbers.addedBlocks(), numbers.interval() == 0 ? 0 : stacks);
    }
    Lives lives = profile.lives();
    for (Series series :
        List.of(profile.liveChanges(), lives.strandedSamples(), lives.strandedBytes())) {
      require(series.starts().length == stacks + 1);
    }
    for (byte[] points : List.of(lives.lastBirths(), lives.judgedUntil())) {
      require(points.length == stacks);
      checkPoints(points, -1);
    }
    require(isPoint(lives.firstPoint(), 0) && isPoint(lives.lastPoint(), -1));
    Timeline timeline = profile.timeline();
    if (timeline != null) {
      checkColumn(timeline.live(), Timeline.POINTS);
      checkColumn(timeline.highest(), Timeline.POINTS);
      require(isPoint(timeline.peakPoint(), 0) && timeline.durationNanos() >= 0);
    }
    for (ProcessHistory process : profile.processes()) {
      require(!process.readings().isEmpty());
    }
    RecordingInfo info = profile.info();
    require(
        !info.inputs().isEmpty()
            && info.runs() > 0
            && info.interval() >= 0
            && info.durationNanos() >= 0);
  }

  /** None is negative, and no sum of them overflows. */
  private static void checkColumn(long[] column, int rows) throws Unreadable {
    require(column.length == rows);
    long sum = 0;
    for (long value : column) {
      sum += value;
      require(value >= 0 && sum >= 0);
    }
  }

  /** {@code lowest} is -1 where that stands for no point. */
  static void checkPoints(byte[] points, int lowest) throws Unreadable {
    for (byte point : points) {
      require(isPoint(point, lowest));
    }
  }

  private static boolean isPoint(int point, int lowest) {
    return point >= lowest && point < Timeline.POINTS;
  }

  static void require(boolean sound) throws Unreadable {
    Unreadable.unless(sound, "its columns do not fit together");
  }
}
