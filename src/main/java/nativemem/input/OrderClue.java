package nativemem.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import nativemem.nmt.Figure;
import nativemem.nmt.Figures;
import nativemem.nmt.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * One kind of evidence for the order in which reports were taken.
 *
 * @param evidence completes "put in order by"
 * @param isSure false for a guess, of which the reader must be told
 * @param ranks numbers for each file, which are lower for an earlier one
 */
record OrderClue(String evidence, boolean isSure, IdentityHashMap<ParsedText, long[]> ranks) {
  /** Files copied or unpacked together are stamped within this, and zip rounds times to it. */
  private static final long SAME_COPY_MILLIS = 2000;

  private static final List<Figure> PEAKS =
      List.of(Figure.MALLOC_PEAK, Figure.ARENA_PEAK, Figure.MMAP_PEAK);

  /** The clues that say something of every file, the strongest first. */
  static List<OrderClue> allFor(List<ParsedText> texts) {
    FileNames names = new FileNames(texts.stream().map(ParsedText::label).toList());
    return Stream.<@Nullable OrderClue>of(
            of("the times written in them", true, texts, OrderClue::stamp),
            of("the dates in their names", true, texts, text -> names.date(text.label())),
            byPeaks(texts),
            of("the words in their names", true, texts, text -> names.stage(text.label())),
            byFileTimes(texts),
            of(
                "the numbers in their names",
                names.countsPlainly(),
                texts,
                text -> names.count(text.label())))
        .filter(Objects::nonNull)
        .toList();
  }

  int compare(ParsedText a, ParsedText b) {
    return Arrays.compare(ranks.get(a), ranks.get(b));
  }

  private static @Nullable OrderClue of(
      String evidence,
      boolean isSure,
      List<ParsedText> texts,
      Function<ParsedText, long @Nullable []> ranking) {
    IdentityHashMap<ParsedText, long[]> ranks = new IdentityHashMap<>();
    for (ParsedText text : texts) {
      long[] rank = ranking.apply(text);
      if (rank == null) {
        return null;
      }
      ranks.put(text, rank);
    }
    return new OrderClue(evidence, isSure, ranks);
  }

  private static long @Nullable [] stamp(ParsedText text) {
    String stamp = text.nmt().firstStamp();
    return stamp == null ? null : FileNames.numbers(stamp);
  }

  private static @Nullable OrderClue byFileTimes(List<ParsedText> texts) {
    long[] times =
        texts.stream().mapToLong(text -> text.file().modifiedMillis()).sorted().toArray();
    for (int at = 1; at < times.length; at++) {
      if (times[at - 1] <= 0 || times[at] - times[at - 1] <= SAME_COPY_MILLIS) {
        return null;
      }
    }
    return of("the files' times", true, texts, text -> new long[] {text.file().modifiedMillis()});
  }

  private static Snapshot first(ParsedText text) {
    return text.nmt().snapshots().get(0);
  }

  /** A process's peaks never fall. If some do in any order, these are not of one process. */
  private static @Nullable OrderClue byPeaks(List<ParsedText> texts) {
    if (!texts.stream().allMatch(ParsedText::hasReports)) {
      return null;
    }
    Snapshot any = first(texts.get(0));
    if (texts.stream()
        .map(OrderClue::first)
        .anyMatch(
            each ->
                each.scale() != any.scale() || !Objects.equals(each.process(), any.process()))) {
      return null;
    }
    List<ToLongFunction<ParsedText>> shared = new ArrayList<>();
    for (String category : any.categories().keySet()) {
      for (Figure figure : PEAKS) {
        ToLongFunction<ParsedText> peak = text -> peak(text, category, figure);
        if (texts.stream().allMatch(text -> peak.applyAsLong(text) >= 0)) {
          shared.add(peak);
        }
      }
    }
    Function<ParsedText, long @Nullable []> peaks =
        text -> shared.stream().mapToLong(peak -> peak.applyAsLong(text)).toArray();
    List<long[]> rising = texts.stream().map(peaks).sorted(Arrays::compare).toList();
    for (int at = 1; at < rising.size(); at++) {
      for (int peak = 0; peak < shared.size(); peak++) {
        if (rising.get(at)[peak] < rising.get(at - 1)[peak]) {
          return null;
        }
      }
    }
    return of("NMT's peaks, which only rise", true, texts, peaks);
  }

  /** Negative if the report does not give it. */
  private static long peak(ParsedText text, String category, Figure figure) {
    Figures figures = first(text).categories().get(category);
    return figures != null && figures.has(figure) ? figures.sum(figure) : -1;
  }
}
