package nativemem.compare.nmt;

import java.util.List;
import nativemem.compare.RunRange;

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
    RunRange all = RunRange.over(runs.stream().map(FigureRange::range).toList());
    // The median is below the scale only if most runs are.
    long below = all.median() > 0 ? 0 : runs.stream().mapToLong(FigureRange::below).max().orElse(0);
    return new FigureRange(all.median(), below, all.lowest(), all.highest());
  }

  RunRange range() {
    return new RunRange(value, lowest, highest);
  }

  FigureRange minus(long bytes) {
    return new FigureRange(value - bytes, below, lowest - bytes, highest - bytes);
  }
}
