package nativemem.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.analysis.Analyser;
import nativemem.analysis.Analysis;
import nativemem.analysis.diff.Comparison;
import nativemem.analysis.diff.Scaling;
import nativemem.analysis.diff.Thresholds;
import nativemem.analysis.diff.Verdict;
import nativemem.jfr.Recordings;
import nativemem.profile.InputException;
import nativemem.report.diff.DiffSubject;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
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
final class DiffCommand implements Job {
  @Parameters(
      paramLabel = "INPUT",
      arity = "0..2",
      description = "The baseline, then the candidate: recordings or NMT reports.")
  List<String> pair = new ArrayList<>();

  @Option(
      names = {"-b", "--baseline"},
      paramLabel = "FILE",
      arity = "1..*",
      description = "A run of the baseline. Several give medians and a noise floor.")
  List<String> baselineRuns = new ArrayList<>();

  @Option(
      names = {"-c", "--candidate"},
      paramLabel = "FILE",
      arity = "1..*",
      description = "A run of the candidate.")
  List<String> candidateRuns = new ArrayList<>();

  @Option(
      names = "--check",
      description = "Exit 3 on a regression, and 1 if the verdict is inconclusive.")
  boolean check;

  @Option(
      names = "--min-bytes",
      paramLabel = "SIZE",
      converter = Quantities.Size.class,
      description = "The smallest change that counts. Default: 256k.")
  long minBytes = 256 << 10;

  @Option(
      names = "--min-percent",
      paramLabel = "N",
      description = "The smallest change that counts, in percent. Default: 5.")
  double minPercent = 5;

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

  private final Console console;

  DiffCommand(Console console) {
    this.console = console;
  }

  @Override
  public int run() throws IOException {
    checkUsage();
    output.prepare("diff");
    List<Inputs> runs = new ArrayList<>();
    try {
      List<Path> originals = new ArrayList<>(reading.suppressionFiles);
      for (List<String> side : List.of(baselineRuns, candidateRuns)) {
        for (String argument : side) {
          runs.add(Inputs.open(List.of(argument), console.in()));
          originals.addAll(runs.get(runs.size() - 1).originals);
        }
      }
      Destination destination = output.destination(console, originals);
      return exitCode(compareRecordings(runs, destination));
    } finally {
      for (Inputs run : runs) {
        run.close();
      }
    }
  }

  private void checkUsage() {
    if (pair.size() == 2 && baselineRuns.isEmpty() && candidateRuns.isEmpty()) {
      baselineRuns.add(pair.get(0));
      candidateRuns.add(pair.get(1));
    } else {
      require(
          pair.isEmpty() && !baselineRuns.isEmpty() && !candidateRuns.isEmpty(),
          "Give a baseline and a candidate, either as two arguments or with -b and -c");
    }
    require(
        Collections.frequency(baselineRuns, "-") + Collections.frequency(candidateRuns, "-") < 2,
        "Standard input can be only one of the inputs");
    require(minPercent >= 0 && Double.isFinite(minPercent), "--min-percent must be 0 or more");
    require(!renames.containsKey(""), "--rename needs text on the left of its =");
    if (!operations.isEmpty()) {
      require(!perSecond, "Give --per-second or --operations, not both");
      boolean counted =
          operations.size() == 2 || operations.size() == baselineRuns.size() + candidateRuns.size();
      require(
          counted && operations.stream().allMatch(count -> count > 0 && Double.isFinite(count)),
          "--operations needs a number above 0 for each side, or for each run");
    }
  }

  private void require(boolean holds, String message) {
    if (!holds) {
      throw new ParameterException(output.spec.commandLine(), message);
    }
  }

  private Verdict compareRecordings(List<Inputs> runs, Destination destination) throws IOException {
    Analyser analyser = reading.analyser(renames);
    List<Analysis> analyses = new ArrayList<>();
    for (Inputs run : runs) {
      for (Inputs.Text text : run.texts) {
        if (text.named() || run.recordings.isEmpty()) {
          throw new InputException(
              text.label(),
              "This is not a JFR recording. Compare two recordings, or two NMT reports.");
        }
      }
      try (Progress progress = new Progress(console, run.recordings)) {
        analyses.add(
            reading.analyse(
                analyser, new Recordings(run.recordings, run.warnings, progress), false));
      }
    }
    String scaling = perSecond ? "second" : operations.isEmpty() ? null : "operation";
    for (int run = 1; scaling != null && run < analyses.size(); run++) {
      analyses.set(run, Scaling.apply(analyses.get(run), work(analyses, 0) / work(analyses, run)));
    }
    int split = baselineRuns.size();
    Comparison comparison =
        new Comparison(
            analyses.subList(0, split),
            analyses.subList(split, analyses.size()),
            new Thresholds(minBytes, minPercent),
            includeJvm,
            scaling != null);
    output.publish(
        new DiffSubject(comparison, reading.measure, output.top, scaling), destination, console);
    return comparison.verdict;
  }

  private double work(List<Analysis> runs, int run) {
    if (perSecond) {
      return Math.max(1, (double) runs.get(run).profile().info().durationNanos());
    }
    return operations.get(
        operations.size() == runs.size() ? run : run < baselineRuns.size() ? 0 : 1);
  }

  private int exitCode(Verdict verdict) {
    if (!check || verdict == Verdict.NO_CHANGE || verdict == Verdict.IMPROVEMENT) {
      return ExitCode.OK;
    }
    boolean failed = verdict == Verdict.REGRESSION;
    console.say(
        failed
            ? "The check failed: the candidate is a regression."
            : "The check cannot be decided, for the reason in the warning above.");
    return failed ? ExitCode.CHECK_FAILED : ExitCode.UNUSABLE;
  }
}
