package nativemem.saved;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import nativemem.nmt.Figure;
import nativemem.nmt.Figures;
import nativemem.profile.Amount;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.Series;
import nativemem.profile.Stacks;
import nativemem.profile.Usage;
import nativemem.profile.Warning;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The record that stands in the file for a part of the model that is none, or is too bulky. */
record StoredForm<M, S extends Record>(
    Class<M> model, Class<S> stored, Conversion<M, S> toStored, Conversion<S, M> toModel) {
  interface Conversion<A, B> {
    B of(A value) throws Unreadable;
  }

  record Costs(Map<Cost, Amount> of) {}

  record NmtFigures(Map<Figure, Long> of) {}

  /** A {@link Series} with the number of each stack's entries in place of where they start. */
  record CountedSeries(int[] counts, byte[] points, long[] values) {}

  /** A code span, or else something that Markdown would make a link, a mention or a tag of. */
  private static final Pattern SPAN_OR_MARKUP =
      Pattern.compile("(`[^`]++`)(?!`)|[`<\\[@#\\\\]|://|www\\.");

  private static final List<StoredForm<?, ?>> ALL =
      List.of(
          new StoredForm<>(
              Stacks.class, PackedStacks.class, PackedStacks::of, PackedStacks::unpack),
          new StoredForm<>(Amounts.class, Amounts.Numbers.class, Amounts::numbers, Amounts::of),
          new StoredForm<>(
              Series.class, CountedSeries.class, StoredForm::counted, StoredForm::series),
          new StoredForm<>(Warning.class, Warning.class, warning -> warning, StoredForm::plain),
          new StoredForm<>(Usage.class, Costs.class, StoredForm::costs, StoredForm::usage),
          new StoredForm<>(
              Figures.class,
              NmtFigures.class,
              figures -> new NmtFigures(figures.printed()),
              stored -> Figures.of(stored.of)));

  static @Nullable StoredForm<?, ?> of(Class<?> type) {
    for (StoredForm<?, ?> form : ALL) {
      if (form.model == type) {
        return form;
      }
    }
    return null;
  }

  Object store(Object value) throws Unreadable {
    return toStored.of(model.cast(value));
  }

  Object restore(Object value) throws Unreadable {
    return toModel.of(stored.cast(value));
  }

  /** Reports print a warning's message as our own words, and anyone may have written this file. */
  private static Warning plain(Warning warning) {
    String message =
        SPAN_OR_MARKUP
            .matcher(StringUtils.normalizeSpace(warning.message()))
            .replaceAll(match -> match.group(1) == null ? " " : "$1");
    return new Warning(
        warning.code(), warning.source(), message, warning.blocksChecks(), warning.blocksPassing());
  }

  private static Costs costs(Usage usage) {
    Map<Cost, Amount> costs = new EnumMap<>(Cost.class);
    for (Cost cost : Cost.ALL) {
      if (!usage.get(cost).equals(Amount.ZERO)) {
        costs.put(cost, usage.get(cost));
      }
    }
    return new Costs(costs);
  }

  private static Usage usage(Costs costs) {
    Amount[] amounts = new Amount[Cost.ALL.size()];
    for (Cost cost : Cost.ALL) {
      amounts[cost.ordinal()] = costs.of.getOrDefault(cost, Amount.ZERO);
    }
    return new Usage(amounts);
  }

  private static CountedSeries counted(Series series) {
    int[] counts = new int[series.starts().length - 1];
    for (int stack = 0; stack < counts.length; stack++) {
      counts[stack] = series.starts()[stack + 1] - series.starts()[stack];
    }
    return new CountedSeries(counts, series.points(), series.values());
  }

  private static Series series(CountedSeries series) throws Unreadable {
    int entries = series.values.length;
    int[] starts = new int[series.counts.length + 1];
    for (int stack = 0; stack < series.counts.length; stack++) {
      int count = series.counts[stack];
      Soundness.require(count >= 0 && count <= entries - starts[stack]);
      starts[stack + 1] = starts[stack] + count;
    }
    Soundness.require(series.points.length == entries);
    Soundness.checkPoints(series.points, 0);
    return new Series(starts, series.points, series.values);
  }
}
