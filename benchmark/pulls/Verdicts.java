import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import nativemem.cli.Console;
import nativemem.cli.Main;

/**
 * Compares every pair of unchanged runs in the folder that {@code record} filled, and each leak with
 * one of them. Prints each wrong verdict, and the counts.
 */
public final class Verdicts {
  public static void main(String[] arguments) throws IOException {
    Map<String, Integer> counts = new TreeMap<>();
    int leaks = 0;
    for (Path service : list(Path.of(arguments[0]), ".*-\\d+")) {
      String mode = service.toString().endsWith("-0") ? "exact" : "sampled";
      List<Path> unchanged = list(service, "base-.*");
      for (int second = 0; second < unchanged.size(); second++) {
        for (int first = 0; first < second; first++) {
          String verdict = verdict(unchanged.get(first), unchanged.get(second), "No change", "");
          counts.merge("unchanged, " + mode + ": " + verdict, 1, Integer::sum);
        }
      }
      for (Path leak : list(service, "leak-.*")) {
        String method = leak.getFileName().toString().replaceAll("leak-|\\.jfr", "");
        Path baseline = unchanged.get(leaks++ % unchanged.size());
        String verdict = verdict(baseline, leak, "Regression", "." + method);
        counts.merge("leak, " + mode + ": " + verdict, 1, Integer::sum);
      }
    }
    counts.forEach((outcome, count) -> System.out.println(count + "\t" + outcome));
  }

  /** The verdict in the comment's first sentence, which is printed if it is not the one expected. */
  private static String verdict(Path baseline, Path candidate, String expected, String name) {
    ByteArrayOutputStream comment = new ByteArrayOutputStream();
    Main.run(
        new String[] {"diff", baseline.toString(), candidate.toString()},
        new Console(InputStream.nullInputStream(), comment, new PrintWriter(Writer.nullWriter()), false));
    String sentence = comment.toString(StandardCharsets.UTF_8).lines().skip(2).findFirst().orElse("");
    String verdict = sentence.replaceAll("^\\*\\*|:.*", "") + (sentence.contains(name) ? "" : ", not named");
    if (!verdict.equals(expected)) {
      System.out.println(baseline + " " + candidate.getFileName() + ": " + sentence);
    }
    return verdict;
  }

  private static List<Path> list(Path folder, String names) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.getFileName().toString().matches(names)).sorted().toList();
    }
  }
}
