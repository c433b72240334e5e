package nativemem.ledger;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import nativemem.profile.Amounts;
import nativemem.profile.Selection;
import nativemem.profile.Series;
import nativemem.profile.Timeline;

/** Follows the live total: its peak, the application's own peak, and its course over time. */
final class Levels {
  final Peak peak;
  final Peak applicationPeak;
  final Series.Builder liveChanges = new Series.Builder();

  private final Selection selection;
  private final long interval;
  private final IntArrayList changedInPoint = new IntArrayList();
  private final long[] liveAtPoint = new long[Timeline.POINTS];
  private final long[] highestAtPoint = new long[Timeline.POINTS];

  // By stack.
  private Amounts live;
  private boolean[] isApplication = {};
  private boolean[] awaitsPoint = {};
  private long[] liveAtLastPoint = {};

  private long longestRunNanos;
  private long runNanos;
  private int point;
  private long pointEndNanos;
  private long highestInPoint;
  private long peakNanos;
  private int peakPoint;

  Levels(Selection selection, long interval) {
    this.selection = selection;
    this.interval = interval;
    this.peak = new Peak(interval);
    this.applicationPeak = new Peak(interval);
    this.live = new Amounts(0, interval);
  }

  void resize(int stacks) {
    int known = isApplication.length;
    isApplication = Arrays.copyOf(isApplication, stacks);
    for (int stack = known; stack < stacks; stack++) {
      isApplication[stack] = selection.isInApplicationPeak(stack);
    }
    awaitsPoint = Arrays.copyOf(awaitsPoint, stacks);
    liveAtLastPoint = Arrays.copyOf(liveAtLastPoint, stacks);
    live.resize(stacks);
    peak.resize(stacks);
    applicationPeak.resize(stacks);
  }

  void startRun(long durationNanos) {
    if (point > 0) {
      live = new Amounts(live.rows(), interval);
      Arrays.fill(liveAtLastPoint, 0);
    }
    runNanos = durationNanos;
    longestRunNanos = Math.max(longestRunNanos, durationNanos);
    point = 0;
    pointEndNanos = endOf(0);
    peak.total = 0;
    applicationPeak.total = 0;
    highestInPoint = 0;
  }

  /** Moves the clock. Must come before the changes that happen at this time. */
  void advanceTo(long nanos) {
    while (nanos > pointEndNanos) {
      closePoint();
    }
  }

  int point() {
    return point;
  }

  /** A block is born or, with a sign of -1, freed. */
  void change(int stack, int sign, long size, long sampledAt, long nanos) {
    long bytes = sign * Amounts.weight(size, sampledAt);
    if (peak.change(stack, bytes, live)) {
      peakNanos = nanos;
      peakPoint = point;
    }
    if (isApplication[stack]) {
      applicationPeak.change(stack, bytes, live);
    }
    live.add(stack, sign, size, sampledAt);
    highestInPoint = Math.max(highestInPoint, peak.total);
    if (!awaitsPoint[stack]) {
      awaitsPoint[stack] = true;
      changedInPoint.add(stack);
    }
  }

  void endRun() {
    while (point < Timeline.POINTS) {
      closePoint();
    }
    for (int stack = 0; stack < isApplication.length; stack++) {
      peak.change(stack, 0, live);
      if (isApplication[stack]) {
        applicationPeak.change(stack, 0, live);
      }
    }
  }

  Timeline timeline() {
    return new Timeline(longestRunNanos, liveAtPoint, highestAtPoint, peakNanos, peakPoint);
  }

  private void closePoint() {
    for (int at = 0; at < changedInPoint.size(); at++) {
      int stack = changedInPoint.buffer[at];
      liveChanges.add(stack, point, live.bytes(stack) - liveAtLastPoint[stack]);
      liveAtLastPoint[stack] = live.bytes(stack);
      awaitsPoint[stack] = false;
    }
    changedInPoint.elementsCount = 0;
    liveAtPoint[point] += peak.total;
    highestAtPoint[point] += highestInPoint;
    highestInPoint = peak.total;
    point++;
    pointEndNanos = endOf(point);
  }

  /** The last slice is open-ended, so that no event falls outside the timeline. */
  private long endOf(int slice) {
    return slice >= Timeline.POINTS - 1
        ? Long.MAX_VALUE
        : (long) ((double) runNanos / Timeline.POINTS * (slice + 1));
  }
}
