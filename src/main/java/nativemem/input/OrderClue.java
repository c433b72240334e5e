package nativemem.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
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
    FileNames names = new FileNames(texts.stream().map(text -> text.file().label()).toList());
    List<@Nullable OrderClue> clues = new ArrayList<>();
    clues.add(
        of(
            "the times written in them",
            true,
            texts,
            text ->
                text.readings().firstStamp() == null
                    ? null
                    : FileNames.numbers(text.readings().firstStamp())));
    clues.add(of("the dates in their names", true, texts, text -> names.date(text.file().label())));
    clues.add(byPeaks(texts));
    clues.add(
        of("the words in their names", true, texts, text -> names.stage(text.file().label())));
    clues.add(byFileTimes(texts));
    clues.add(
        of(
            "the numbers in their names",
            names.countsPlainly(),
            texts,
            text -> names.count(text.file().label())));
    return clues.stream().filter(Objects::nonNull).toList();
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
    return text.readings().snapshots().get(0);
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
    List<Function<ParsedText, @Nullable Long>> shared = new ArrayList<>();
    for (String category : any.categories().keySet()) {
      for (Figure figure : PEAKS) {
        Function<ParsedText, @Nullable Long> peak =
            text -> {
              Figures figures = first(text).categories().get(category);
              return figures == null ? null : figures.get(figure);
            };
        if (texts.stream().allMatch(text -> peak.apply(text) != null)) {
          shared.add(peak);
        }
      }
    }
    OrderClue clue =
        Objects.requireNonNull(
            of(
                "NMT's peaks, which only rise",
                true,
                texts,
                text ->
                    shared.stream()
                        .mapToLong(peak -> Objects.requireNonNull(peak.apply(text)))
                        .toArray()));
    List<long[]> rising = clue.ranks.values().stream().sorted(Arrays::compare).toList();
    for (int at = 1; at < rising.size(); at++) {
      for (int peak = 0; peak < shared.size(); peak++) {
        if (rising.get(at)[peak] < rising.get(at - 1)[peak]) {
          return null;
        }
      }
    }
    return clue;
  }
}
