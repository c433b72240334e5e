package nativemem.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Analyser;
import nativemem.attribution.Analysis;
import nativemem.attribution.rules.Owner;
import nativemem.compare.Thresholds;
import nativemem.compare.nmt.NmtComparison;
import nativemem.compare.nmt.NmtVerdict;
import nativemem.jfr.Recordings;
import nativemem.profile.Measure;
import nativemem.profile.Usage;
import nativemem.profile.Warning;
import nativemem.render.Units;
import nativemem.view.ProfileSubject;
import nativemem.view.nmt.NmtSubject;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The main command: one report on any inputs. */
@Command(
    name = "nativemem-report",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    sortOptions = false,
    abbreviateSynopsis = true,
    description =
        "Reports what holds a JVM's native memory, from async-profiler recordings and Native Memory Tracking (NMT) output.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  asprof -e nativemem -d 60 -f profile.jfr PID",
      "  nativemem-report profile.jfr > report.md",
      "  nativemem-report profile.jfr -o report.html",
      "  nativemem-report diff --check base.jfr candidate.jfr",
      "  nativemem-report nmt-before.txt nmt-after.txt",
      "",
      "Exit codes: 0 done, 1 unusable input or output, 2 wrong usage, 3 check failed."
    })
final class ReportCommand implements Job {
  @Parameters(
      paramLabel = "INPUT",
      arity = "0..*",
      description =
          "A JFR recording or NMT text. May be gzipped or zipped, a folder, or - for standard input.")
  List<String> arguments = new ArrayList<>();

  @Mixin OutputOptions output;
  @Mixin ProfileOptions reading;

  @Option(
      names = "--max-unfreed",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "Exit 3 if the application's unfreed bytes exceed this.")
  @Nullable Long maxUnfreed;

  private final Console console;

  ReportCommand(Console console) {
    this.console = console;
  }

  @Override
  public int run() throws IOException {
    if (arguments.isEmpty()) {
      throw new ParameterException(
          output.spec.commandLine(), "Give a JFR recording or an NMT report");
    }
    output.prepare(NmtOptions.likelyKind(arguments, "profile", "nmt"));
    Analyser analyser = reading.analyser(Map.of());
    try (Inputs inputs = Inputs.open(arguments, console.in())) {
      inputs.originals.addAll(reading.suppressionFiles);
      NmtInputs nmt = NmtInputs.readSeries(inputs);
      Destination destination = output.destination(console, inputs.originals);
      Analysis analysis;
      try (Progress progress = new Progress(console, inputs.recordings)) {
        Recordings recordings = new Recordings(inputs.recordings, inputs.warnings, progress);
        if (nmt.isAllThereIs(recordings)) {
          return reportNmt(nmt.alone(inputs, recordings), destination);
        }
        boolean allocatedOnly =
            output.format() == Format.COLLAPSED
                && reading.measure == Measure.ALLOCATED
                && maxUnfreed == null;
        analysis = reading.analyse(analyser, recordings, allocatedOnly);
        nmt.addEvents(inputs, recordings);
      }
      NmtComparison beside =
          nmt.snapshots.isEmpty() ? null : NmtComparison.ofSeries(nmt.snapshots, nmt.warnings);
      output.publish(
          new ProfileSubject(analysis, reading.measure, output.top, beside), destination, console);
      return maxUnfreed == null ? ExitCode.OK : checkUnfreed(analysis, maxUnfreed);
    }
  }

  private int reportNmt(NmtInputs nmt, Destination destination) throws IOException {
    if (maxUnfreed != null) {
      console.say(
          "`--max-unfreed` cannot be decided without a malloc profile. To gate on NMT reports, use `nativemem-report diff --check`.");
      return ExitCode.UNUSABLE;
    }
    NmtOptions.refuseOthers(output.spec);
    NmtComparison comparison = NmtComparison.ofSeries(nmt.snapshots, nmt.warnings);
    NmtVerdict verdict =
        comparison.isOwnDiff()
            ? new NmtVerdict(
                comparison, new Thresholds(DiffCommand.MIN_BYTES, DiffCommand.MIN_PERCENT), false)
            : null;
    output.publish(new NmtSubject(comparison, verdict), destination, console);
    return ExitCode.OK;
  }

  private int checkUnfreed(Analysis analysis, long limit) {
    if (!analysis.profile().knows(Measure.UNFREED)
        || analysis.profile().warnings().stream().anyMatch(Warning::blocksChecks)) {
      console.say(
          "`--max-unfreed` cannot be decided on this recording, for the reason in the warning above.");
      return ExitCode.UNUSABLE;
    }
    if (analysis.selectsNothing()) {
      console.say(
          "`--max-unfreed` cannot be decided: the filters left nothing. Check `--include`, `--thread`, `--from` and `--to`.");
      return ExitCode.UNUSABLE;
    }
    long unfreed = analysis.byOwner().getOrDefault(Owner.APPLICATION, Usage.ZERO).unfreed().bytes();
    if (unfreed <= limit) {
      return ExitCode.OK;
    }
    console.say(
        "The application's "
            + Units.count(unfreed)
            + " unfreed bytes exceed `--max-unfreed` ("
            + Units.count(limit)
            + ").");
    return ExitCode.CHECK_FAILED;
  }
}
