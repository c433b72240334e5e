package nativemem.attribution;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import nativemem.profile.InputException;

/** An accepted allocation, as one line of a LeakSanitizer suppression file. */
public record Suppression(String rule, Pattern pattern) {
  private static final String PREFIX = "leak:";

  /** A pattern matches anywhere in a name, with {@code *} for any text and ^ and $ as anchors. */
  public static List<Suppression> parse(String source, List<String> lines) throws InputException {
    List<Suppression> suppressions = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      String glob = line.startsWith(PREFIX) ? line.substring(PREFIX.length()).strip() : "";
      if (glob.isEmpty()) {
        throw new InputException(
            source,
            "Line "
                + (i + 1)
                + " is not a suppression. Write `leak:` and a pattern, or start a comment with `#`.");
      }
      suppressions.add(new Suppression(PREFIX + glob, compile(glob)));
    }
    return suppressions;
  }

  private static Pattern compile(String glob) {
    int start = glob.startsWith("^") ? 1 : 0;
    int end = Math.max(start, glob.length() - (glob.endsWith("$") ? 1 : 0));
    List<String> parts = new ArrayList<>();
    for (String literal : glob.substring(start, end).split("\\*+", -1)) {
      parts.add(Pattern.quote(literal));
    }
    return Pattern.compile(
        glob.substring(0, start) + String.join(".*", parts) + glob.substring(end));
  }
}
