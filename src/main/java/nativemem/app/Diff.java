package nativemem.app;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import nativemem.app.RunGrouping.Given;
import nativemem.attribution.Analysis;
import nativemem.compare.Comparison;
import nativemem.compare.Criteria;
import nativemem.compare.Thresholds;
import nativemem.compare.Verdict;
import nativemem.compare.nmt.NmtComparison;
import nativemem.compare.nmt.NmtVerdict;
import nativemem.input.Inputs;
import nativemem.input.NmtInputs;
import nativemem.nmt.Snapshot;
import nativemem.profile.InputException;
import nativemem.profile.Measure;
import nativemem.profile.Warning;
import nativemem.render.Units;
import nativemem.view.Reportable;
import nativemem.view.diff.ReportableDiff;
import nativemem.view.nmt.ReportableNmt;

/**
 * A request to compare a baseline with a candidate.
 *
 * @param baseline runs, or parts of runs, as {@link RunGrouping} tells; likewise {@code candidate}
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
  public record Rules(
      long minBytes, double minPercent, Set<Measure> failOn, boolean includeJvm, boolean check) {
    public static final Rules DEFAULT =
        new Rules(256 << 10, 5, Set.of(Measure.UNFREED, Measure.PEAK), false, false);

    private static final long MIN_BLOCKS = 100;

    public Rules {
      UsageException.require(
          minPercent >= 0 && Double.isFinite(minPercent), "--min-percent must be 0 or more");
    }

    Thresholds thresholds() {
      return new Thresholds(minBytes, minPercent);
    }

    /** Whoever raises the size that counts does not want to hear of smaller leaks. */
    Criteria criteria() {
      return new Criteria(
          thresholds(), minBytes > DEFAULT.minBytes ? null : MIN_BLOCKS, failOn, includeJvm);
    }
  }

  public Diff {
    UsageException.require(
        Collections.frequency(baseline, "-") + Collections.frequency(candidate, "-") < 2,
        "Standard input can be only one of the inputs");
    UsageException.require(!renames.containsKey(""), "--rename needs text on the left of its =");
  }

  public Outcome run(Streams streams) throws IOException {
    Publisher publisher =
        new Publisher(output, NmtInputs.isNamedLikeText(baseline.get(0)) ? "nmt-diff" : "diff");
    List<Inputs> opened = new ArrayList<>();
    try {
      List<String> arguments = Stream.concat(baseline.stream(), candidate.stream()).toList();
      List<NmtInputs> texts = new ArrayList<>();
      List<Path> originals = new ArrayList<>(profile.suppressionFiles());
      long bytes = 0;
      for (String argument : arguments) {
        Inputs inputs = Inputs.open(List.of(argument), streams.in());
        opened.add(inputs);
        texts.add(NmtInputs.readSeries(inputs));
        originals.addAll(inputs.originals);
        bytes += inputs.recordedBytes();
      }
      publisher.claimOutputs(streams.out(), originals, false);
      Judged judged;
      try (Streams.Progress progress = streams.startReading(bytes)) {
        List<Given> given = new ArrayList<>();
        for (int at = 0; at < arguments.size(); at++) {
          Inputs inputs = opened.get(at);
          given.add(Given.of(arguments.get(at), inputs, texts.get(at), inputs.survey(progress)));
        }
        judged =
            given.stream().allMatch(Given::isOnlyNmt) ? compareNmt(given) : compareProfiles(given);
      }
      publisher.publish(judged.reportable, profile.chosenMeasure(), null);
      List<Warning> warnings = judged.reportable.warnings();
      return rules.check() ? Checks.verdict(judged.verdict, warnings) : Outcome.passed(warnings);
    } finally {
      for (Inputs inputs : opened) {
        inputs.close();
      }
    }
  }

  private record Judged(Reportable reportable, Verdict verdict) {}

  private Judged compareProfiles(List<Given> given) throws IOException {
    ProfileReader reader = new ProfileReader(profile, renames);
    List<Analysis> runs = analyse(given.subList(0, baseline.size()), reader);
    int split = runs.size();
    runs.addAll(analyse(given.subList(baseline.size(), given.size()), reader));
    workload.scaleToFirst(runs, split);
    List<Warning> notes =
        given.stream()
            .filter(each -> !each.nmt().snapshots.isEmpty())
            .limit(1)
            .map(
                each ->
                    Warning.note(
                        "nmt-not-judged",
                        each.nmt().snapshots.get(0).source(),
                        "The NMT reports beside the profiles were not judged. To compare them, give them to `diff` by themselves."))
            .toList();
    Comparison comparison =
        new Comparison(
            runs.subList(0, split),
            runs.subList(split, runs.size()),
            rules.criteria(),
            workload.unit() != null,
            notes);
    return new Judged(
        new ReportableDiff(comparison, profile.chosenMeasure(), output.top(), workload.unit()),
        comparison.verdict);
  }

  /** One analysis for each run of a side. */
  private static List<Analysis> analyse(List<Given> side, ProfileReader reader) throws IOException {
    List<Given> profiles = side.stream().filter(each -> !each.isOnlyNmt()).toList();
    if (profiles.isEmpty()) {
      throw new InputException(
          side.get(0).argument(),
          "NMT figures cannot be compared with a malloc profile. Compare two of a kind, or leave out `diff` to see them side by side.");
    }
    List<Analysis> runs = new ArrayList<>();
    for (List<Given> parts : RunGrouping.runs(profiles)) {
      if (parts.size() == 1) {
        runs.add(
            reader.analyse(
                parts.get(0).inputs(), parts.get(0).recordings(), ProfileReader.Need.COMPARISON));
        continue;
      }
      try (Inputs together =
          Inputs.open(
              parts.stream().map(Given::argument).toList(), InputStream.nullInputStream())) {
        runs.add(
            reader.analyse(together, together.survey(read -> {}), ProfileReader.Need.COMPARISON));
      }
    }
    return runs;
  }

  private Judged compareNmt(List<Given> given) throws IOException {
    profile.refuseForNmt();
    List<Snapshot> ends = new ArrayList<>();
    List<Warning> warnings = new ArrayList<>();
    for (Given each : given) {
      NmtInputs run = each.nmt().alone(each.inputs(), each.recordings());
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
    return new Judged(new ReportableNmt(comparison, verdict, null), verdict.verdict);
  }
}
