package nativemem.nmt;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Joins the lines that a terminal or a mail program has wrapped. Lines are joined only if none but
 * the first begins like a line of NMT's, and together they end like one.
 */
final class Unwrapper {
  interface LineSource {
    @Nullable String next() throws IOException;
  }

  /** The longest C++ signatures in a report take about this many lines of 80 columns. */
  private static final int MAX_PIECES = 12;

  /** Nothing is wrapped to fewer columns than this, nor to more than the next. */
  private static final int MIN_COLUMNS = 56;

  private static final int MAX_COLUMNS = 400;

  private static final String AMOUNT = "\\d+[KMG]?B?(?: *[+-]\\d+[KMG]?B?)?";
  private static final Pattern TOTALS =
      Pattern.compile(
          "(?:(?:Total|mmap): *reserved=@, *committed=@|malloc[:=] *@ *#@(?:, *peak=@ *#@)?) *$"
              .replace("@", AMOUNT));
  private static final Pattern FRAME_END = Pattern.compile("\\+0x\\p{XDigit}");
  private static final Pattern REST_OF_OFFSET = Pattern.compile("\\p{XDigit}+");
  private static final Pattern REST_OF_FIGURES = Pattern.compile("[\\w =#+,.%()-]*\\) *");

  /** The breaks at which NMT's lines have a space, which wrapping may have dropped. */
  private static final Pattern BREAK_AT_SPACE =
      Pattern.compile(
          "(?<=,|[ (](?:at|in|unsigned))\n(?! )|(?<! )\n(?=#|[+-](?!0x)\\d|\\(at|\\(peak|[Tt](?:ype|ag)=|const\\b)");

  private final LineSource source;
  private final List<String> ahead = new ArrayList<>();

  Unwrapper(LineSource source) {
    this.source = source;
  }

  boolean isDrained() {
    return ahead.isEmpty();
  }

  @Nullable String next() throws IOException {
    String first = peek(0);
    if (first == null) {
      return null;
    }
    String line = first;
    int pieces = 1;
    String joined = first;
    for (int at = 1; at < MAX_PIECES && first.length() <= MAX_COLUMNS && beginsOurs(first); at++) {
      String piece = peek(at);
      if (piece == null || piece.length() > MAX_COLUMNS || beginsOurs(piece)) {
        break;
      }
      joined += (wasBrokenAtSpace(joined, piece) ? " " : "") + piece;
      if (continues(line, joined)) {
        line = joined;
        pieces = at + 1;
      }
    }
    ahead.subList(0, pieces).clear();
    return line;
  }

  private @Nullable String peek(int at) throws IOException {
    while (at == ahead.size()) {
      String line = source.next();
      if (line == null) {
        return null;
      }
      if (!line.isBlank()) {
        ahead.add(line);
      }
    }
    return ahead.get(at);
  }

  private static boolean wasBrokenAtSpace(String before, String after) {
    String both = before + "\n" + after;
    return BREAK_AT_SPACE
        .matcher(both)
        .region(before.length(), both.length())
        .useTransparentBounds(true)
        .lookingAt();
  }

  private static boolean beginsOurs(String line) {
    return line.contains("[0x")
        || line.contains("(reserved=")
        || Strings.CS.containsAny(
            line, "Total:", "malloc=", "malloc:", "mmap:", "(arena=", "(stack:", "(tracking ", "( ")
        || Strings.CS.containsAny(line, "(thread #", "(threads #", "(classes #");
  }

  private static boolean continues(String line, String joined) {
    String rest = joined.substring(line.length()).strip();
    if (line.contains("[0x")) {
      return FRAME_END.matcher(line).find()
          ? line.length() >= MIN_COLUMNS && REST_OF_OFFSET.matcher(rest).matches()
          : FRAME_END.matcher(joined).find();
    }
    if (isOpen(line) || rest.startsWith("(peak=") || rest.startsWith("(at peak")) {
      return !isOpen(joined) && REST_OF_FIGURES.matcher(rest).matches();
    }
    // Digits on a line of their own continue a number only if that can have been too long.
    return (line.length() >= MIN_COLUMNS || !FigureLine.isDigit(rest, 0))
        && TOTALS.matcher(joined).find();
  }

  private static boolean isOpen(String line) {
    return line.lastIndexOf('(') > line.lastIndexOf(')');
  }
}
