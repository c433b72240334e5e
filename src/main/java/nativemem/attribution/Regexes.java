package nativemem.attribution;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import nativemem.profile.InputException;

/** The user's regular expressions, refused quickly if they would take for ever. */
final class Regexes {
  /**
   * Plain patterns read each character of a name once or twice; these steps take about a second.
   */
  private static final long MAX_STEPS = 200_000_000;

  /** A search finds the same without these, and each multiplies its time by the name's length. */
  private static final Pattern NEEDLESS =
      Pattern.compile("^(?:\\.\\*(?![?+*{]))++|(?<=\\w)(?:\\.\\*)++$");

  private final String option;
  private final List<Pattern> patterns = new ArrayList<>();
  private long steps;

  Regexes(String option, List<Pattern> given) {
    this.option = option;
    for (Pattern pattern : given) {
      boolean quotes = pattern.pattern().contains("\\Q");
      patterns.add(
          quotes ? pattern : Pattern.compile(NEEDLESS.matcher(pattern.pattern()).replaceAll("")));
    }
  }

  boolean findIn(String text) {
    for (Pattern pattern : patterns) {
      if (pattern.matcher(new Metered(text)).find()) {
        return true;
      }
    }
    return false;
  }

  private final class Metered implements CharSequence {
    private final String text;

    Metered(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (++steps > MAX_STEPS) {
        throw new UncheckedIOException(
            new InputException(
                option,
                "The pattern backtracks too much. Use fewer `.*` and nested repeats, or anchor it with `^`."));
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
