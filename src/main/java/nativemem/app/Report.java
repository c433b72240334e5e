package nativemem.app;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Analysis;
import nativemem.compare.nmt.NmtComparison;
import nativemem.compare.nmt.NmtVerdict;
import nativemem.input.Inputs;
import nativemem.input.NmtInputs;
import nativemem.jfr.Recordings;
import nativemem.profile.Measure;
import nativemem.profile.Warning;
import nativemem.view.Reportable;
import nativemem.view.nmt.ReportableNmt;
import nativemem.view.process.ProcessAnswer;
import nativemem.view.process.ReportableProcess;
import nativemem.view.profile.ReportableProfile;
import org.jspecify.annotations.Nullable;

/**
 * A request for one report on any inputs.
 *
 * @param arguments files, folders, archives, pipes, or {@code -}
 * @param maxUnfreed the most unfreed bytes of the application that pass the check
 * @param check whether a leak fails it
 */
public record Report(
    List<String> arguments,
    ProfileRequest profile,
    OutputRequest output,
    @Nullable Long maxUnfreed,
    boolean check) {
  public Report {
    UsageException.require(!arguments.isEmpty(), "Give a JFR recording or an NMT report");
  }

  public Outcome run(Streams streams) throws IOException {
    Publisher publisher =
        new Publisher(output, NmtInputs.isNamedLikeText(arguments.get(0)) ? "nmt" : "profile");
    ProfileReader reader = new ProfileReader(profile, Map.of());
    try (Inputs inputs = Inputs.open(arguments, streams.in())) {
      inputs.originals.addAll(profile.suppressionFiles());
      NmtInputs nmt = NmtInputs.readSeries(inputs);
      publisher.claimOutputs(streams.out(), inputs.originals, inputs.saved() == null);
      Analysis analysis;
      try (Streams.Progress progress = streams.startReading(inputs.recordedBytes())) {
        Recordings recordings = inputs.survey(progress);
        ProcessAnswer process =
            recordings.hasAllocations() || inputs.saved() != null
                ? null
                : ProcessAnswer.of(recordings.processes());
        if (nmt.isAllThereIs(recordings)) {
          return reportAlone(nmtSubject(nmt.alone(inputs, recordings), process), publisher);
        } else if (process != null) {
          return reportAlone(new ReportableProcess(process, recordings.damage()), publisher);
        }
        analysis = reader.analyse(inputs, recordings, need());
        nmt.addEvents(inputs, recordings);
      }
      NmtComparison beside =
          nmt.snapshots.isEmpty() ? null : NmtComparison.ofSeries(nmt.snapshots, nmt.warnings);
      ReportableProfile reportable =
          new ReportableProfile(analysis, profile.measure(), output.top(), beside);
      publisher.publish(
          reportable,
          profile.chosenMeasure(),
          output.has(Format.NATIVEMEM) ? reader.toSave(analysis, nmt) : null);
      List<Warning> warnings = reportable.warnings();
      Outcome outcome =
          check ? Checks.leaks(reportable.examination(), warnings) : Outcome.passed(warnings);
      return maxUnfreed == null
          ? outcome
          : outcome.orWorse(Checks.unfreed(reportable.examination(), maxUnfreed, warnings));
    }
  }

  private ProfileReader.Need need() {
    if (output.has(Format.NATIVEMEM)) {
      return ProfileReader.Need.COMPARISON;
    }
    boolean onlyAllocations =
        output.isOnly(Format.COLLAPSED)
            && profile.measure() == Measure.ALLOCATED
            && maxUnfreed == null
            && !check;
    return onlyAllocations ? ProfileReader.Need.ALLOCATIONS : ProfileReader.Need.REPORT;
  }

  private Outcome reportAlone(Reportable reportable, Publisher publisher) throws IOException {
    if (maxUnfreed != null || check) {
      return Outcome.undecided(
          (check ? "`--check`" : "`--max-unfreed`")
              + " cannot be decided without a malloc profile. To gate on NMT reports, use `nativemem-report diff --check`.",
          List.of());
    }
    profile.refuseForNmt();
    publisher.publish(reportable, null, null);
    return Outcome.passed(reportable.warnings());
  }

  private static Reportable nmtSubject(NmtInputs nmt, @Nullable ProcessAnswer process) {
    NmtComparison comparison = NmtComparison.ofSeries(nmt.snapshots, nmt.warnings);
    NmtVerdict verdict =
        comparison.isOwnDiff()
            ? new NmtVerdict(comparison, Diff.Rules.DEFAULT.thresholds(), false)
            : null;
    return new ReportableNmt(comparison, verdict, process);
  }
}
