package nativemem.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/**
 * Orders the files of a series. An order that the user chose stands. A folder has none, and files
 * in alphabetical order may be a shell's glob, so those go by {@link OrderClue}s.
 */
final class SeriesOrder {
  private SeriesOrder() {}

  static List<ParsedText> of(List<ParsedText> texts, List<Warning> warnings) {
    List<ParsedText> ordered = new ArrayList<>();
    for (List<ParsedText> group : runs(texts, SeriesOrder::wereGivenTogether)) {
      if (!group.get(0).file().named() || runs(group, SeriesOrder::isAlphabetical).size() == 1) {
        ordered.addAll(byClues(group, warnings));
      } else {
        // A glob may still be among the names that were typed, and put 10 before 2.
        for (List<ParsedText> run : runs(group, SeriesOrder::mayBeOfOneGlob)) {
          boolean padded = run.stream().map(text -> text.label().length()).distinct().count() == 1;
          ordered.addAll(padded ? run : byClues(run, warnings));
        }
      }
    }
    return ordered;
  }

  /** Splits a list wherever two neighbours do not go together. */
  private static List<List<ParsedText>> runs(
      List<ParsedText> texts, BiPredicate<ParsedText, ParsedText> together) {
    List<List<ParsedText>> runs = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= texts.size(); end++) {
      if (end == texts.size() || !together.test(texts.get(end - 1), texts.get(end))) {
        runs.add(texts.subList(start, end));
        start = end;
      }
    }
    return runs;
  }

  private static boolean wereGivenTogether(ParsedText a, ParsedText b) {
    return a.file().argument() == b.file().argument() || (a.file().named() && b.file().named());
  }

  private static boolean mayBeOfOneGlob(ParsedText a, ParsedText b) {
    return isAlphabetical(a, b) && FileNames.shape(a.label()).equals(FileNames.shape(b.label()));
  }

  /** As a shell sorts: by character in the C locale, and in others by letters and digits alone. */
  private static boolean isAlphabetical(ParsedText a, ParsedText b) {
    String first = a.label();
    String second = b.label();
    return first.compareTo(second) < 0 || collated(first).compareTo(collated(second)) < 0;
  }

  private static String collated(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  private static List<ParsedText> byClues(List<ParsedText> listed, List<Warning> warnings) {
    if (listed.size() < 2) {
      return listed;
    }
    List<OrderClue> clues = OrderClue.allFor(listed);
    List<ParsedText> ordered = new ArrayList<>(listed);
    ordered.sort(
        (a, b) -> {
          OrderClue clue = deciding(clues, a, b);
          return clue == null ? 0 : clue.compare(a, b);
        });
    String first = ordered.get(0).file().source().name();
    for (int at = 1; at < ordered.size(); at++) {
      OrderClue clue = deciding(clues, ordered.get(at - 1), ordered.get(at));
      if (clue == null || !clue.isSure()) {
        warnings.add(
            Warning.note(
                "order-unknown",
                first,
                "This is taken as the first report, but the order of the reports cannot be told from their contents, names or times. If it is wrong, so is every change: name the files in the order in which they were taken."));
        return ordered;
      }
    }
    OrderClue clue = deciding(clues, ordered.get(0), ordered.get(ordered.size() - 1));
    if (clue != null && listed.get(0).file().named() && !ordered.equals(listed)) {
      warnings.add(
          Warning.note(
              "reordered",
              first,
              "This is taken as the first report. The files came in alphabetical order, as from a glob, and were put in order by "
                  + clue.evidence()
                  + "."));
    }
    return ordered;
  }

  private static @Nullable OrderClue deciding(List<OrderClue> clues, ParsedText a, ParsedText b) {
    return clues.stream().filter(clue -> clue.compare(a, b) != 0).findFirst().orElse(null);
  }
}
