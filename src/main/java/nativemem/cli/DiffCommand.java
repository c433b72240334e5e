package nativemem.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import nativemem.app.Diff;
import nativemem.app.Outcome;
import nativemem.app.UsageException;
import nativemem.app.Workload;
import nativemem.profile.Measure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Compares a baseline with a candidate. */
@Command(
    name = "diff",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    sortOptions = false,
    customSynopsis = {
      "nativemem-report diff [OPTIONS] BASELINE CANDIDATE",
      "       nativemem-report diff [OPTIONS] -b FILE... -c FILE..."
    },
    description = "Compares a baseline with a candidate, and gives a verdict.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nativemem-report diff --check base.jfr candidate.jfr > comment.md",
      "  nativemem-report diff -b base-*.jfr -c candidate-*.jfr -o diff.html"
    })
final class DiffCommand implements ParsedCommand {
  @Parameters(
      paramLabel = "INPUT",
      arity = "0..2",
      description = "The baseline, then the candidate: recordings or NMT reports.")
  List<String> pair = new ArrayList<>();

  @Option(
      names = {"-b", "--baseline"},
      paramLabel = "FILE",
      arity = "1..*",
      description =
          "The baseline: repeat runs, which give medians and ranges, or the parts of one run.")
  List<String> baselineRuns = new ArrayList<>();

  @Option(
      names = {"-c", "--candidate"},
      paramLabel = "FILE",
      arity = "1..*",
      description = "The candidate, likewise.")
  List<String> candidateRuns = new ArrayList<>();

  @Option(
      names = "--check",
      description = "Exit 3 on a regression, and 1 if the verdict is inconclusive.")
  boolean check;

  @Option(
      names = "--fail-on",
      paramLabel = "MEASURE",
      split = ",",
      description = "Which of unfreed, peak and allocated decide. Default: unfreed,peak.")
  List<Measure> failOn = new ArrayList<>();

  @Option(
      names = "--min-bytes",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description =
          "The smallest change that counts. Default: 256k. Unless it is raised, 100 stranded blocks count too.")
  long minBytes = Diff.Rules.DEFAULT.minBytes();

  @Option(
      names = "--min-percent",
      paramLabel = "N",
      description = "The smallest change that counts, in percent. Default: 5.")
  double minPercent = Diff.Rules.DEFAULT.minPercent();

  @Option(names = "--include-jvm", description = "Let the JVM's own memory decide the verdict too.")
  boolean includeJvm;

  @Option(
      names = "--rename",
      paramLabel = "OLD=NEW",
      description = "Replace this text in class, method and library names before matching.")
  Map<String, String> renames = new LinkedHashMap<>();

  @Option(
      names = "--per-second",
      description = "Scale every run to the duration of the first baseline run.")
  boolean perSecond;

  @Option(
      names = "--operations",
      paramLabel = "N",
      split = ",",
      description =
          "The work done by each side, or by each run, as in 1000,1250. Scales all to the first.")
  List<Double> operations = new ArrayList<>();

  @Mixin OutputOptions output;
  @Mixin ProfileOptions reading;

  @Override
  public Outcome run(Console console) throws IOException {
    boolean paired = pair.size() == 2 && baselineRuns.isEmpty() && candidateRuns.isEmpty();
    UsageException.require(
        paired || (pair.isEmpty() && !baselineRuns.isEmpty() && !candidateRuns.isEmpty()),
        "Give a baseline and a candidate, either as two arguments or with -b and -c");
    return new Diff(
            paired ? pair.subList(0, 1) : baselineRuns,
            paired ? pair.subList(1, 2) : candidateRuns,
            new Diff.Rules(
                minBytes,
                minPercent,
                failOn.isEmpty() ? Diff.Rules.DEFAULT.failOn() : Set.copyOf(failOn),
                includeJvm,
                check),
            renames,
            new Workload(perSecond, operations),
            reading.request(),
            output.request())
        .run(console);
  }
}
