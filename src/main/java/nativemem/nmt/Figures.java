package nativemem.nmt;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** The figures of one process, category or call site. Only this package changes them. */
public final class Figures {
  /** 256 TiB, the whole address space. Anything larger is a counter that went below zero. */
  public static final long MAX = 1L << 48;

  /** Printed, but impossible. */
  static final long UNUSABLE = -2;

  private static final long ABSENT = -1;

  private final long[] values = new long[Figure.ALL.size()];
  private @Nullable Figures changedFrom;

  Figures() {
    Arrays.fill(values, ABSENT);
  }

  /** Undoes {@link #printed}. */
  public static Figures of(Map<Figure, Long> printed) {
    Figures figures = new Figures();
    printed.forEach(figures::set);
    return figures;
  }

  /** Every figure that was printed; an unusable one is negative. */
  public Map<Figure, Long> printed() {
    Map<Figure, Long> printed = new EnumMap<>(Figure.class);
    for (Figure figure : Figure.ALL) {
      if (values[figure.ordinal()] != ABSENT) {
        printed.put(figure, values[figure.ordinal()]);
      }
    }
    return printed;
  }

  /** Null if it was not printed, or is unusable. */
  public @Nullable Long get(Figure figure) {
    return has(figure) ? values[figure.ordinal()] : null;
  }

  public boolean has(Figure figure) {
    return values[figure.ordinal()] >= 0;
  }

  public boolean isUnusable(Figure figure) {
    return values[figure.ordinal()] == UNUSABLE;
  }

  /** The sum of those of these figures that are known. */
  public long sum(Figure... figures) {
    long sum = 0;
    for (Figure figure : figures) {
      sum += Math.max(0, values[figure.ordinal()]);
    }
    return sum;
  }

  /** Adds figure by figure. Peaks were reached at different times, so they have no sum. */
  public Figures plus(Figures other) {
    Figures sum = new Figures();
    for (Figure figure : Figure.ALL) {
      if (isUnusable(figure) || other.isUnusable(figure)) {
        sum.set(figure, UNUSABLE);
      } else if ((has(figure) || other.has(figure)) && !figure.id.endsWith("Peak")) {
        sum.set(figure, sum(figure) + other.sum(figure));
      }
    }
    return sum;
  }

  void set(Figure figure, long value) {
    values[figure.ordinal()] = value < 0 || value > MAX ? UNUSABLE : value;
  }

  /** Takes over the figures of one more line, unless it already has any of them. */
  boolean adopt(Figures line) {
    for (int at = 0; at < values.length; at++) {
      if (values[at] != ABSENT && line.values[at] != ABSENT) {
        return false;
      }
    }
    for (Figure figure : Figure.ALL) {
      int at = figure.ordinal();
      values[at] = line.values[at] == ABSENT ? values[at] : line.values[at];
      if (line.changedFrom != null && line.changedFrom.values[at] != ABSENT) {
        setBaseline(figure, line.changedFrom.values[at]);
      }
    }
    return true;
  }

  void setBaseline(Figure figure, long value) {
    if (changedFrom == null) {
      changedFrom = new Figures();
    }
    changedFrom.set(figure, value);
  }

  /** In NMT's own diff output, the figures before the changes that it printed. */
  Figures baseline() {
    Figures baseline = new Figures();
    for (int i = 0; i < values.length; i++) {
      baseline.values[i] =
          changedFrom == null || changedFrom.values[i] == ABSENT
              ? values[i]
              : changedFrom.values[i];
    }
    return baseline;
  }

  boolean hasUnusable() {
    return ArrayUtils.contains(values, UNUSABLE)
        || (changedFrom != null && changedFrom.hasUnusable());
  }
}
