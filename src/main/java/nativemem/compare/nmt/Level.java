package nativemem.compare.nmt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One figure, with what rounding and differences between runs leave open about it.
 *
 * @param value of several runs, the median; zero if it is below the scale
 * @param below the report's scale if NMT left the figure out or rounded it to nothing, else zero
 * @param lowest the least that it can truly have been, in any run
 */
public record Level(long value, long below, long lowest, long highest) {
  static Level printed(long value, long unit) {
    if (unit == 1) {
      return new Level(value, 0, value, value);
    }
    return value == 0
        ? new Level(0, unit, 0, unit - 1)
        : new Level(value, 0, value - unit / 2, value + unit / 2);
  }

  static Level median(List<Level> runs) {
    if (runs.size() == 1) {
      return runs.get(0);
    }
    List<Level> sorted = new ArrayList<>(runs);
    sorted.sort(Comparator.comparingLong(Level::value));
    Level upper = sorted.get(sorted.size() / 2);
    long value = (sorted.get((sorted.size() - 1) / 2).value + upper.value) / 2;
    return new Level(
        value,
        upper.below,
        runs.stream().mapToLong(Level::lowest).min().orElseThrow(),
        runs.stream().mapToLong(Level::highest).max().orElseThrow());
  }

  Level minus(long bytes) {
    return new Level(value - bytes, below, lowest - bytes, highest - bytes);
  }
}
