import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import nativemem.cli.Console;
import nativemem.cli.Main;

/**
 * Compares every pair of unchanged runs in the folder that {@code record} filled, and each leak with
 * one of them. Prints each wrong verdict, and the counts.
 */
public final class Verdicts {
  public static void main(String[] arguments) throws IOException {
    int pairs = 0;
    int wrong = 0;
    int leaks = 0;
    int named = 0;
    for (Path service : list(Path.of(arguments[0]), ".*-\\d+")) {
      List<Path> unchanged = list(service, "base-.*");
      for (int second = 0; second < unchanged.size(); second++) {
        for (int first = 0; first < second; first++) {
          pairs++;
          wrong += says("**No change", unchanged.get(first), unchanged.get(second)) ? 0 : 1;
        }
      }
      for (Path leak : list(service, "leak-.*")) {
        String method = leak.getFileName().toString().replaceAll("leak-|\\.jfr", "");
        Path baseline = unchanged.get(leaks++ % unchanged.size());
        named += says("**Regression", baseline, leak, "Services." + method) ? 1 : 0;
      }
    }
    System.out.printf("False verdicts: %d of %d. Leaks caught and named: %d of %d.%n", wrong, pairs, named, leaks);
  }

  /** Whether the comment's first sentence has this verdict and these names. */
  private static boolean says(String verdict, Path baseline, Path candidate, String... names) {
    ByteArrayOutputStream comment = new ByteArrayOutputStream();
    Main.run(
        new String[] {"diff", baseline.toString(), candidate.toString()},
        new Console(InputStream.nullInputStream(), comment, new PrintWriter(Writer.nullWriter()), false));
    String sentence = comment.toString(StandardCharsets.UTF_8).lines().skip(2).findFirst().orElse("");
    boolean right = sentence.startsWith(verdict) && Stream.of(names).allMatch(sentence::contains);
    if (!right) {
      System.out.println(baseline + " " + candidate.getFileName() + ": " + sentence);
    }
    return right;
  }

  private static List<Path> list(Path folder, String names) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.getFileName().toString().matches(names)).sorted().toList();
    }
  }
}
