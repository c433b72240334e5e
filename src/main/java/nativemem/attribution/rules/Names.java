package nativemem.attribution.rules;

import java.util.List;
import java.util.regex.Pattern;

/** Takes out of names whatever changes from one run to the next. */
public final class Names {
  /** The clue is text that every match contains. Most names then never meet a regex. */
  private record Rewrite(String clue, Pattern pattern, String replacement) {
    Rewrite(String clue, String regex, String replacement) {
      this(clue, Pattern.compile(regex), replacement);
    }
  }

  private static final List<Rewrite> CLASSES =
      List.of(
          new Rewrite("0x", "[.+/]0x\\p{XDigit}+(?:\\.\\d+)?", ""),
          new Rewrite("$$Lambda", "\\$\\$Lambda[$.\\d]*", "\\$\\$Lambda"),
          new Rewrite("$Proxy", "(?:(?<=jdk\\.proxy)\\d+(\\.))?\\$Proxy\\d+", "$1\\$Proxy"),
          new Rewrite("Generated", "(Generated\\w{0,40}Accessor)\\d+", "$1"),
          new Rewrite("CGLIB$$", "CGLIB\\$\\$\\p{XDigit}+", "CGLIB"),
          new Rewrite("$", "\\$(ByteBuddy|MockitoMock|HibernateProxy)\\$\\w+", "\\$$1"));

  private static final List<Rewrite> JAVA_METHODS =
      List.of(
          new Rewrite("lambda$", "(?:\\$\\p{XDigit}{6,8})?\\$\\d+$", ""),
          new Rewrite("$anonfun$", "\\$\\d+", ""),
          new Rewrite("$lambda", "\\$lambda[$-]\\d+", "\\$lambda"));

  private static final List<Rewrite> NATIVE_FUNCTIONS =
      List.of(
          new Rewrite(" [clone", " \\[clone [^\\]]{0,40}\\]", ""),
          new Rewrite(
              ".", "\\.(?:lto_priv|isra|constprop|part|cold|llvm|localalias)\\b(?:\\.\\d+)?", ""),
          new Rewrite("::h", "::h\\p{XDigit}{16}$", ""));

  private static final List<Rewrite> LIBRARIES =
      List.of(
          new Rewrite(" (deleted)", " \\(deleted\\)$", ""),
          new Rewrite(".so.", "\\.so\\.[\\d.]+$", ".so"),
          new Rewrite("-", "[-_]?\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}", ""),
          new Rewrite("-", "-\\d++(?:\\.\\d++){1,6}(?:-\\d++)?", ""),
          new Rewrite("", "[-_]?(?:\\d{6,}+(?![a-f])|(?<![a-z])\\p{XDigit}{12,}+)", ""),
          new Rewrite("", "\\d{6,}+", ""));

  private Names() {}

  public static String javaClass(String name) {
    return apply(CLASSES, name);
  }

  public static String javaMethod(String name) {
    return apply(JAVA_METHODS, name);
  }

  public static String nativeFunction(String name) {
    return apply(NATIVE_FUNCTIONS, name);
  }

  public static String library(String fileName) {
    return apply(LIBRARIES, fileName);
  }

  private static String apply(List<Rewrite> table, String name) {
    String result = name;
    for (Rewrite rewrite : table) {
      if (result.contains(rewrite.clue)) {
        result = rewrite.pattern.matcher(result).replaceAll(rewrite.replacement);
      }
    }
    return result;
  }

  /** A C++ name without its template arguments and return type, which can fill a screen. */
  public static String withoutTemplates(String name) {
    if (name.indexOf('<') <= 0 || name.contains("operator")) {
      return name;
    }
    StringBuilder kept = new StringBuilder();
    int depth = 0;
    for (int at = 0; at < name.length(); at++) {
      char character = name.charAt(at);
      if (character == '<') {
        kept.append(depth++ == 0 ? "<…>" : "");
      } else if (character == '>' && depth > 0) {
        depth--;
      } else if (depth == 0) {
        kept.append(character);
      }
    }
    return kept.substring(kept.indexOf("(") < 0 ? kept.lastIndexOf(" ") + 1 : 0);
  }
}
