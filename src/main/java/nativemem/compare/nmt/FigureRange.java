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
public record FigureRange(long value, long below, long lowest, long highest) {
  static FigureRange printed(long value, long unit) {
    if (unit == 1) {
      return new FigureRange(value, 0, value, value);
    }
    return value == 0
        ? new FigureRange(0, unit, 0, unit - 1)
        : new FigureRange(value, 0, value - unit / 2, value + unit / 2);
  }

  static FigureRange median(List<FigureRange> runs) {
    if (runs.size() == 1) {
      return runs.get(0);
    }
    List<FigureRange> sorted = new ArrayList<>(runs);
    sorted.sort(Comparator.comparingLong(FigureRange::value));
    FigureRange upper = sorted.get(sorted.size() / 2);
    long value = (sorted.get((sorted.size() - 1) / 2).value + upper.value) / 2;
    return new FigureRange(
        value,
        upper.below,
        runs.stream().mapToLong(FigureRange::lowest).min().orElseThrow(),
        runs.stream().mapToLong(FigureRange::highest).max().orElseThrow());
  }

  FigureRange minus(long bytes) {
    return new FigureRange(value - bytes, below, lowest - bytes, highest - bytes);
  }
}
