package nativemem.app;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import nativemem.attribution.Analysis;
import nativemem.compare.Comparison;
import nativemem.compare.Thresholds;
import nativemem.compare.Verdict;
import nativemem.compare.nmt.NmtComparison;
import nativemem.compare.nmt.NmtVerdict;
import nativemem.input.Inputs;
import nativemem.input.NmtInputs;
import nativemem.jfr.Recordings;
import nativemem.nmt.Snapshot;
import nativemem.profile.InputException;
import nativemem.profile.Warning;
import nativemem.render.Units;
import nativemem.view.Subject;
import nativemem.view.diff.DiffSubject;
import nativemem.view.nmt.NmtSubject;

/**
 * A request to compare a baseline with a candidate.
 *
 * @param baseline one argument for each run; likewise {@code candidate}
 * @param renames old text to new, replaced in names before they are matched
 */
public record Diff(
    List<String> baseline,
    List<String> candidate,
    Rules rules,
    Map<String, String> renames,
    Workload workload,
    ProfileRequest profile,
    OutputRequest output) {
  /** What decides the verdict, and whether the verdict is a check. */
  public record Rules(long minBytes, double minPercent, boolean includeJvm, boolean check) {
    public static final Rules DEFAULT = new Rules(256 << 10, 5, false, false);

    public Rules {
      UsageException.require(
          minPercent >= 0 && Double.isFinite(minPercent), "--min-percent must be 0 or more");
    }

    Thresholds thresholds() {
      return new Thresholds(minBytes, minPercent);
    }
  }

  public Diff {
    UsageException.require(
        Collections.frequency(baseline, "-") + Collections.frequency(candidate, "-") < 2,
        "Standard input can be only one of the inputs");
    UsageException.require(!renames.containsKey(""), "--rename needs text on the left of its =");
    workload.validate(baseline.size() + candidate.size());
  }

  public Outcome run(Streams streams) throws IOException {
    Publisher publisher =
        new Publisher(output, NmtInputs.isNamedLikeText(baseline.get(0)) ? "nmt-diff" : "diff");
    List<Inputs> runs = new ArrayList<>();
    try {
      List<NmtInputs> texts = new ArrayList<>();
      List<Path> originals = new ArrayList<>(profile.suppressionFiles());
      for (String argument : Stream.concat(baseline.stream(), candidate.stream()).toList()) {
        Inputs run = Inputs.open(List.of(argument), streams.in());
        runs.add(run);
        texts.add(NmtInputs.readSeries(run));
        originals.addAll(run.originals);
      }
      publisher.claimOutputs(streams.out(), originals);
      return compare(runs, texts, streams, publisher);
    } finally {
      for (Inputs run : runs) {
        run.close();
      }
    }
  }

  private Outcome compare(
      List<Inputs> runs, List<NmtInputs> texts, Streams streams, Publisher publisher)
      throws IOException {
    ProfileReader reader = new ProfileReader(profile, renames);
    List<Analysis> analyses = new ArrayList<>();
    List<NmtInputs> tracked = new ArrayList<>();
    for (int at = 0; at < runs.size(); at++) {
      Inputs run = runs.get(at);
      try (Streams.Progress progress = streams.startReading(run.recordedBytes())) {
        Recordings recordings = run.survey(progress);
        if (texts.get(at).isAllThereIs(recordings)) {
          tracked.add(texts.get(at).alone(run, recordings));
        } else {
          analyses.add(reader.analyse(run, recordings, ProfileReader.Need.COMPARISON));
        }
      }
      if (!tracked.isEmpty() && !analyses.isEmpty()) {
        throw new InputException(
            tracked.get(0).labels.get(0),
            "NMT figures cannot be compared with a malloc profile. Compare two of a kind, or leave out `diff` to see them side by side.");
      }
    }
    return tracked.isEmpty()
        ? compareProfiles(analyses, publisher)
        : compareNmt(tracked, publisher);
  }

  private Outcome compareProfiles(List<Analysis> runs, Publisher publisher) throws IOException {
    int split = baseline.size();
    workload.scaleToFirst(runs, split);
    Comparison comparison =
        new Comparison(
            runs.subList(0, split),
            runs.subList(split, runs.size()),
            rules.thresholds(),
            rules.includeJvm(),
            workload.unit() != null);
    Subject subject = new DiffSubject(comparison, profile.measure(), output.top(), workload.unit());
    return conclude(subject, comparison.verdict, publisher);
  }

  private Outcome compareNmt(List<NmtInputs> runs, Publisher publisher) throws IOException {
    profile.refuseForNmt();
    List<Snapshot> ends = new ArrayList<>();
    List<Warning> warnings = new ArrayList<>();
    for (NmtInputs run : runs) {
      Snapshot last = run.snapshots.get(run.snapshots.size() - 1);
      ends.add(last);
      warnings.addAll(run.warnings);
      if (run.snapshots.size() > 1) {
        warnings.add(
            Warning.note(
                "nmt-last-report",
                last.source(),
                "This run has "
                    + Units.count(run.snapshots.size())
                    + " NMT reports, of which the last is compared."));
      }
    }
    int split = baseline.size();
    NmtComparison comparison =
        NmtComparison.of(ends.subList(0, split), ends.subList(split, ends.size()), warnings);
    NmtVerdict verdict = new NmtVerdict(comparison, rules.thresholds(), rules.includeJvm());
    return conclude(new NmtSubject(comparison, verdict), verdict.verdict, publisher);
  }

  private Outcome conclude(Subject subject, Verdict verdict, Publisher publisher)
      throws IOException {
    publisher.publish(subject, profile.chosenMeasure());
    return rules.check()
        ? Checks.verdict(verdict, subject.warnings())
        : Outcome.passed(subject.warnings());
  }
}
