package nativemem.input;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the names of some files say of their order. Each answer is numbers that rise with time. */
final class FileNames {
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
  private static final Pattern WORD = Pattern.compile("\\p{Lu}?\\p{Ll}+|\\p{Lu}+");
  private static final Pattern YEAR_FIRST =
      Pattern.compile(
          "(?<!\\d)(20\\d\\d)[-_.]?(0[1-9]|1[0-2])[-_.]?([0-3]\\d)(?=(?:\\d\\d)*(?!\\d))");
  private static final Pattern YEAR_LAST =
      Pattern.compile("(?<!\\d)([0-3]\\d)[-_.]?([0-3]\\d)[-_.]?(20\\d\\d)(?!\\d)");

  /** As logrotate names files: the higher the number, the older. */
  private static final Pattern ROTATED =
      Pattern.compile("(.*?\\.\\p{Alpha}+)(?:\\.(\\d{1,4}))?(?:\\.gz)?$");

  private static final Set<String> EARLY =
      Set.of("before", "start", "begin", "baseline", "base", "first", "initial", "old", "pre");
  private static final Set<String> LATE =
      Set.of("after", "end", "stop", "last", "final", "candidate", "new", "post");

  /** The shortest cycle that names count in: months, or the hours of a clock. */
  private static final int MIN_CYCLE = 12;

  private final List<String> names;
  private final Set<String> commonWords;
  private final boolean dayFirst;
  private final boolean yearLastIsClear;
  private final boolean rotated;

  FileNames(List<String> names) {
    this.names = names;
    this.commonWords = new HashSet<>(words(names.get(0)));
    names.forEach(name -> commonWords.retainAll(words(name)));
    List<String> asDayFirst = byYearLastDate(true);
    List<String> asMonthFirst = byYearLastDate(false);
    this.dayFirst = asDayFirst != null;
    this.yearLastIsClear =
        asDayFirst == null
            ? asMonthFirst != null
            : asMonthFirst == null || asDayFirst.equals(asMonthFirst);
    this.rotated =
        names.stream().allMatch(ROTATED.asMatchPredicate())
            && names.stream()
                    .map(name -> ROTATED.matcher(name).replaceFirst("$1"))
                    .distinct()
                    .count()
                == 1;
  }

  static long[] numbers(String text) {
    return NUMBER
        .matcher(text)
        .results()
        .mapToLong(number -> Long.parseLong(number.group()))
        .toArray();
  }

  /** What is left of a name without its numbers. */
  static String shape(String name) {
    return NUMBER.matcher(name).replaceAll("0");
  }

  /** Year, month and day, then the numbers that follow; null if the name has no clear date. */
  long @Nullable [] date(String name) {
    Matcher date = YEAR_FIRST.matcher(name);
    if (yearLastIsClear) {
      return yearLastDate(name, dayFirst);
    }
    // The last is the file's own, if its folder has a date too.
    return date.results()
        .reduce((outer, inner) -> inner)
        .map(own -> dated(own.group(1), own.group(2), own.group(3), name.substring(own.end())))
        .orElse(null);
  }

  private static long[] dated(String year, String month, String day, String rest) {
    return numbers(year + " " + month + " " + day + " " + rest);
  }

  private static long @Nullable [] yearLastDate(String name, boolean dayFirst) {
    Matcher date = YEAR_LAST.matcher(name);
    if (!date.find() || Integer.parseInt(date.group(dayFirst ? 2 : 1)) > 12) {
      return null;
    }
    return dated(
        date.group(3),
        date.group(dayFirst ? 2 : 1),
        date.group(dayFirst ? 1 : 2),
        name.substring(date.end()));
  }

  /** Null unless every name has a date that can be read this way. */
  private @Nullable List<String> byYearLastDate(boolean dayFirst) {
    if (names.stream().anyMatch(name -> yearLastDate(name, dayFirst) == null)) {
      return null;
    }
    return names.stream()
        .sorted((a, b) -> Arrays.compare(yearLastDate(a, dayFirst), yearLastDate(b, dayFirst)))
        .toList();
  }

  /** By a word such as "before" or "end". A name without one lies between. */
  long[] stage(String name) {
    for (String word : words(name)) {
      if (!commonWords.contains(word) && (EARLY.contains(word) || LATE.contains(word))) {
        return new long[] {EARLY.contains(word) ? -1 : 1};
      }
    }
    return new long[] {0};
  }

  private static List<String> words(String name) {
    return WORD.matcher(name).results().map(word -> word.group().toLowerCase(Locale.ROOT)).toList();
  }

  long[] count(String name) {
    Matcher rotation = ROTATED.matcher(name);
    return rotated && rotation.matches()
        ? new long[] {-Long.parseLong(Objects.requireNonNullElse(rotation.group(2), "0"))}
        : numbers(name);
  }

  /**
   * Whether {@link #count} is more than a guess. It is not if the names differ in words, or if the
   * number may be a clock's or a calendar's that began again.
   */
  boolean countsPlainly() {
    if (rotated) {
      // Without the current file, .1 and .2 may as well be somebody's first and second.
      return names.stream().anyMatch(name -> count(name)[0] == 0);
    }
    return names.stream().collect(Collectors.groupingBy(name -> stage(name)[0])).values().stream()
        .allMatch(stage -> stage.size() == 1 || countPlainly(stage));
  }

  private static boolean countPlainly(List<String> numbered) {
    if (numbered.stream().map(FileNames::shape).distinct().count() != 1) {
      return false;
    }
    List<long[]> counts =
        numbered.stream().map(FileNames::numbers).sorted(Arrays::compare).toList();
    int field = Arrays.mismatch(counts.get(0), counts.get(counts.size() - 1));
    if (field < 0) {
      return false;
    }
    long highest = counts.get(counts.size() - 1)[field];
    boolean padded = numbered.stream().map(String::length).distinct().count() == 1;
    for (int at = 1; padded && at < counts.size(); at++) {
      // Beginning again leaves a gap of most of the range, as between 0030 and 2330.
      if (highest >= MIN_CYCLE && counts.get(at)[field] - counts.get(at - 1)[field] > highest / 2) {
        return false;
      }
    }
    return true;
  }
}
