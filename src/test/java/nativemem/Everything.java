package nativemem;

import nativemem.profile.Selection;

/** Selects every allocation, for tests below the analysis. */
public final class Everything implements Selection {
  @Override
  public String leavesOut(int stack) {
    return null;
  }

  @Override
  public String leavesOutThread(String name) {
    return null;
  }

  @Override
  public boolean isInApplicationPeak(int stack) {
    return true;
  }

  @Override
  public long fromNanos() {
    return 0;
  }

  @Override
  public long toNanos() {
    return Long.MAX_VALUE;
  }
}
