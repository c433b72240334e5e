package nativemem.profile;

/** Live bytes at each point of the {@link Timeline}, stored as the few changes that a stack has. */
public final class History {
  public static final History EMPTY = new History(new long[0]);

  private final long[] changes;

  /** Takes pairs of a point and the change in live bytes since the point before it. */
  public History(long[] changes) {
    this.changes = changes;
  }

  /** The live bytes of all these histories together, one value a point. */
  public static long[] sum(Iterable<History> histories) {
    long[] live = new long[Timeline.POINTS];
    for (History history : histories) {
      for (int i = 0; i < history.changes.length; i += 2) {
        live[(int) history.changes[i]] += history.changes[i + 1];
      }
    }
    for (int point = 1; point < live.length; point++) {
      live[point] += live[point - 1];
    }
    return live;
  }
}
