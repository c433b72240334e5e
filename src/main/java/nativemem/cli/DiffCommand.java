package nativemem.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Analyser;
import nativemem.attribution.Analysis;
import nativemem.compare.Comparison;
import nativemem.compare.Scaling;
import nativemem.compare.Thresholds;
import nativemem.compare.Verdict;
import nativemem.compare.nmt.NmtComparison;
import nativemem.compare.nmt.NmtVerdict;
import nativemem.jfr.Recordings;
import nativemem.nmt.Snapshot;
import nativemem.profile.InputException;
import nativemem.profile.Warning;
import nativemem.view.diff.DiffSubject;
import nativemem.view.nmt.NmtSubject;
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
  static final long MIN_BYTES = 256 << 10;
  static final double MIN_PERCENT = 5;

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
      converter = Converters.Size.class,
      description = "The smallest change that counts. Default: 256k.")
  long minBytes = MIN_BYTES;

  @Option(
      names = "--min-percent",
      paramLabel = "N",
      description = "The smallest change that counts, in percent. Default: 5.")
  double minPercent = MIN_PERCENT;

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
    output.prepare(NmtOptions.likelyKind(baselineRuns, "diff", "nmt-diff"));
    List<Inputs> runs = new ArrayList<>();
    try {
      List<NmtInputs> texts = new ArrayList<>();
      List<Path> originals = new ArrayList<>(reading.suppressionFiles);
      for (List<String> side : List.of(baselineRuns, candidateRuns)) {
        for (String argument : side) {
          Inputs run = Inputs.open(List.of(argument), console.in());
          runs.add(run);
          texts.add(NmtInputs.readSeries(run));
          originals.addAll(run.originals);
        }
      }
      Destination destination = output.destination(console, originals);
      return exitCode(compare(runs, texts, destination));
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

  private Verdict compare(List<Inputs> runs, List<NmtInputs> texts, Destination destination)
      throws IOException {
    Analyser analyser = reading.analyser(renames);
    List<Analysis> analyses = new ArrayList<>();
    List<NmtInputs> tracked = new ArrayList<>();
    for (int at = 0; at < runs.size(); at++) {
      Inputs run = runs.get(at);
      try (Progress progress = new Progress(console, run.recordings)) {
        Recordings recordings = new Recordings(run.recordings, run.warnings, progress);
        if (texts.get(at).isAllThereIs(recordings)) {
          tracked.add(texts.get(at).alone(run, recordings));
        } else {
          analyses.add(reading.analyse(analyser, recordings, false));
        }
      }
      if (!tracked.isEmpty() && !analyses.isEmpty()) {
        throw new InputException(
            tracked.get(0).labels.get(0),
            "NMT figures cannot be compared with a malloc profile. Compare two of a kind, or leave out `diff` to see them side by side.");
      }
    }
    return tracked.isEmpty()
        ? compareProfiles(analyses, destination)
        : compareNmt(tracked, destination);
  }

  private Verdict compareNmt(List<NmtInputs> runs, Destination destination) throws IOException {
    NmtOptions.refuseOthers(output.spec);
    List<Snapshot> ends = new ArrayList<>();
    List<Warning> warnings = new ArrayList<>();
    for (NmtInputs run : runs) {
      ends.add(run.endOfRun());
      warnings.addAll(run.warnings);
    }
    int split = baselineRuns.size();
    NmtComparison comparison =
        NmtComparison.of(ends.subList(0, split), ends.subList(split, ends.size()), warnings);
    NmtVerdict verdict =
        new NmtVerdict(comparison, new Thresholds(minBytes, minPercent), includeJvm);
    output.publish(new NmtSubject(comparison, verdict), destination, console);
    return verdict.verdict;
  }

  private Verdict compareProfiles(List<Analysis> analyses, Destination destination)
      throws IOException {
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
