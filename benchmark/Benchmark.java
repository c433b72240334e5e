import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Times whole processes beside the peers: {@code Benchmark INPUTS [ROUNDS [CASE-REGEX]]}, from the
 * root of a checkout. The two commands of a case take turns, so that drift hits both alike.
 */
public final class Benchmark {
  private record Case(String name, String ours, String otherName, String other) {}

  private record Timing(double seconds, long kilobytes) {}

  private static final String OURS = Path.of("bin/nativemem-report").toAbsolutePath() + "\t";
  private static final String NMT = Path.of("testdata/nmt/17/series").toAbsolutePath().toString();

  private static final List<Case> CASES =
      List.of(
          againstLeakReport("Maven build", "maven"),
          againstLeakReport("Surefire run", "surefire"),
          againstLeakReport("Spring Boot", "boot"),
          againstLeakReport("RocksDB", "rocks"),
          againstLeakReport("javac", "javac"),
          againstMarkdown("Maven build", "", "maven.jfr"),
          againstMarkdown("Surefire run", "", "surefire.jfr"),
          againstMarkdown("Spring Boot", "", "boot.jfr"),
          againstMarkdown("RocksDB", "", "rocks.jfr"),
          againstLeakReport("Large", "large"),
          new Case(
              "Large, collapsed",
              ours("large.jfr --format collapsed"),
              "jfrconv -o collapsed",
              jfrconv("-o collapsed large.jfr out.collapsed")),
          againstMarkdown("javac", "", "javac.jfr"),
          againstMarkdown("Diff of two", "diff ", "pair-1.jfr pair-2.jfr"),
          againstMarkdown("Small", "", "small.jfr"),
          againstDefault("HTML, Maven", "maven.jfr --format html", "maven.jfr"),
          againstDefault("HTML, Spring Boot", "boot.jfr --format html", "boot.jfr"),
          againstDefault("HTML, small", "small.jfr --format html", "small.jfr"),
          againstDefault("JSON, Maven", "maven.jfr --format json", "maven.jfr"),
          againstDefault("pprof, Maven", "maven.jfr -o out.pb.gz", "maven.jfr"),
          againstDefault("Saving, Maven", "maven.jfr -o out.nativemem", "maven.jfr"),
          againstDefault("From saved, Maven", "maven.nativemem", "maven.jfr"),
          againstDefault("Collapsed, Spring Boot", "boot.jfr --format collapsed", "boot.jfr"),
          againstDefault("Filters, Maven", "maven.jfr --exclude .*.*Phase.*Loop --from 1s", "maven.jfr"),
          againstDefault("A record folder, Spring Boot", "recorded", "boot.jfr"),
          againstDefault("Many files, large", "parts", "large.jfr"),
          new Case("Gzip, large", ours("large.jfr.gz"), "gzip -t", "gzip\t-t\tlarge.jfr.gz"),
          new Case("NMT series", OURS + NMT, "default, small", ours("small.jfr")),
          againstDefault("Ten times large", "huge.jfr", "large.jfr"),
          againstLeakReport("5 million live blocks", "live"),
          againstLeakReport("200,000 stacks", "stacks"),
          againstLeakReport("2,000-frame stacks", "deep"),
          againstLeakReport("400 threads", "threads"),
          againstLeakReport("2,000 chunks", "chunks"));

  public static void main(String[] args) throws IOException, InterruptedException {
    File inputs = new File(args[0]);
    int rounds = args.length > 1 ? Integer.parseInt(args[1]) : 7;
    System.out.println("| Case | Time | Memory | Against | Time | Memory | Their time / ours |");
    System.out.println("|---|--:|--:|---|--:|--:|--:|");
    for (Case each : CASES) {
      if (args.length > 2 && !each.name.matches(args[2])) {
        continue;
      }
      List<Timing> ours = new ArrayList<>();
      List<Timing> other = new ArrayList<>();
      for (int round = 0; round <= rounds; round++) {
        ours.add(time(each.ours, inputs));
        other.add(time(each.other, inputs));
      }
      Timing us = median(ours);
      Timing them = median(other);
      System.out.printf(
          Locale.ROOT,
          "| %s | %.2f s | %d MiB | %s | %.2f s | %d MiB | %.2f |%n",
          each.name,
          us.seconds,
          us.kilobytes >> 10,
          each.otherName,
          them.seconds,
          them.kilobytes >> 10,
          them.seconds / us.seconds);
    }
  }

  private static Case againstLeakReport(String name, String input) {
    return new Case(
        name, ours(input + ".jfr"), "jfrconv --leak", jfrconv("--leak " + input + ".jfr out.html"));
  }

  private static Case againstMarkdown(String name, String command, String files) {
    return new Case(
        name,
        ours(command + files),
        "profiler-md",
        words("tools/node_modules/.bin/profiler-md " + files));
  }

  private static Case againstDefault(String name, String arguments, String input) {
    return new Case(name, ours(arguments), "default report", ours(input));
  }

  private static String ours(String arguments) {
    return OURS + words(arguments);
  }

  private static String jfrconv(String arguments) {
    return words("java -jar jfr-converter.jar --nativemem " + arguments);
  }

  /** Commands are split at tabs, because the checkout's path may hold spaces. */
  private static String words(String text) {
    return text.replace(' ', '\t');
  }

  private static Timing time(String command, File inputs) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("/usr/bin/time", "-f", "%M", "-o", "memory.txt"));
    words.addAll(List.of(command.split("\t")));
    ProcessBuilder process = new ProcessBuilder(words).directory(inputs);
    process.redirectOutput(new File(inputs, "out.txt")).redirectError(new File(inputs, "err.txt"));
    long start = System.nanoTime();
    if (process.start().waitFor() != 0) {
      throw new IOException("Failed, see err.txt: " + command);
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    String kilobytes = Files.readString(inputs.toPath().resolve("memory.txt")).strip();
    return new Timing(seconds, Long.parseLong(kilobytes));
  }

  /** The first round only warms the caches. */
  private static Timing median(List<Timing> timings) {
    List<Timing> warm = timings.subList(1, timings.size());
    return new Timing(
        warm.stream().map(Timing::seconds).sorted().toList().get(warm.size() / 2),
        warm.stream().map(Timing::kilobytes).sorted().toList().get(warm.size() / 2));
  }
}
