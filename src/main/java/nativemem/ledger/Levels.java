package nativemem.ledger;

import java.util.ArrayList;
import java.util.List;
import nativemem.profile.Timeline;

/** Follows the live total: its peak, the application's own peak, and its course over time. */
final class Levels {
  private final List<Account> accounts;
  private final List<Account> changedInPoint = new ArrayList<>();
  private final long[] liveAtPoint = new long[Timeline.POINTS];
  private final long[] highestAtPoint = new long[Timeline.POINTS];
  private long longestRunNanos;

  private long runNanos;
  private int point;
  private long pointEndNanos;
  private long live;
  private long highestInPoint;
  private long applicationLive;

  private long peak;
  private long peaks;
  private long peakNanos;
  private int peakPoint;
  private long applicationPeak;
  private long applicationPeaks;

  Levels(List<Account> accounts) {
    this.accounts = accounts;
  }

  void startRun(long durationNanos) {
    runNanos = durationNanos;
    longestRunNanos = Math.max(longestRunNanos, durationNanos);
    point = 0;
    pointEndNanos = endOf(0);
    live = 0;
    highestInPoint = 0;
    applicationLive = 0;
  }

  /** Moves the clock. Must come before the changes that happen at this time. */
  void advanceTo(long nanos) {
    while (nanos > pointEndNanos) {
      closePoint();
    }
  }

  void rise(Account account, long size, long interval, long nanos) {
    long weight = change(account, 1, size, interval);
    if (live > highestInPoint) {
      highestInPoint = live;
      if (live > peak) {
        peak = live;
        peaks++;
        peakNanos = nanos;
        peakPoint = point;
      }
    }
    if (account.application) {
      applicationLive += weight;
      if (applicationLive > applicationPeak) {
        applicationPeak = applicationLive;
        applicationPeaks++;
      }
    }
  }

  void fall(Account account, long size, long interval) {
    long weight = change(account, -1, size, interval);
    if (account.application) {
      applicationLive -= weight;
    }
  }

  void endRun() {
    while (point < Timeline.POINTS) {
      closePoint();
    }
    for (Account account : accounts) {
      account.settlePeaks(peaks, applicationPeaks);
      account.endRun();
    }
  }

  Timeline timeline() {
    return new Timeline(longestRunNanos, liveAtPoint, highestAtPoint, peakNanos, peakPoint);
  }

  private long change(Account account, int sign, long size, long interval) {
    long weight = Account.weight(size, interval);
    account.settlePeaks(peaks, applicationPeaks);
    account.add(Account.LIVE, sign, size, interval);
    live += sign * weight;
    if (!account.awaitsPoint) {
      account.awaitsPoint = true;
      changedInPoint.add(account);
    }
    return weight;
  }

  private void closePoint() {
    for (Account account : changedInPoint) {
      account.markPoint(point);
    }
    changedInPoint.clear();
    liveAtPoint[point] += live;
    highestAtPoint[point] += highestInPoint;
    highestInPoint = live;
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
