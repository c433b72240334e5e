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

  /** Threads get named after requests and files, which may be private. */
  private static final List<Rewrite> PRIVATE_IN_THREADS =
      List.of(
          new Rewrite("://", "\\b\\w{1,20}://\\S*", "…"),
          new Rewrite("/", "(?<![\\w<])/[^\\s/]++/\\S*", "…"));

  private static final List<Rewrite> THREAD_NUMBERS =
      List.of(
          new Rewrite("-", "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}", "*"),
          new Rewrite("", "(?<!\\b[CG])\\d+", "*"));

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

  public static String thread(String name) {
    return apply(PRIVATE_IN_THREADS, name);
  }

  /** The name that all threads of one pool share. */
  public static String threadPool(String name) {
    return apply(THREAD_NUMBERS, thread(name));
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
}
