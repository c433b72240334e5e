package nativemem.app;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import nativemem.attribution.Analyser;
import nativemem.attribution.Analysis;
import nativemem.attribution.Clue;
import nativemem.attribution.Filters;
import nativemem.attribution.Settings;
import nativemem.attribution.SourceLinks;
import nativemem.attribution.Suppression;
import nativemem.compare.EntryPoints;
import nativemem.findings.BlindSpots;
import nativemem.input.Failures;
import nativemem.input.Inputs;
import nativemem.input.NmtInputs;
import nativemem.input.SavedInput;
import nativemem.input.TextFiles;
import nativemem.jfr.Recordings;
import nativemem.profile.InputException;
import nativemem.profile.Method;
import nativemem.profile.Profile;
import nativemem.saved.Redaction;
import nativemem.saved.SavedProfile;
import org.jspecify.annotations.Nullable;

/** Analyses recordings and saved profiles, all with the same settings. */
final class ProfileReader {
  private final ProfileRequest request;
  private final Filters filters;
  private final Analyser analyser;
  private @Nullable Analysis first;

  ProfileReader(ProfileRequest request, Map<String, String> renames) throws IOException {
    this.request = request;
    this.filters =
        new Filters(
            request.include(),
            request.exclude(),
            request.threads(),
            request.fromNanos(),
            request.toNanos(),
            suppressions(request.suppressionFiles()));
    SourceLinks links =
        request.sourceUrl() == null
            ? null
            : new SourceLinks(request.sourceUrl(), Path.of("").toAbsolutePath());
    this.analyser =
        new Analyser(new Settings(request.rawFrames(), request.app(), renames, filters, links));
  }

  private static List<Suppression> suppressions(List<Path> files) throws IOException {
    List<Suppression> suppressions = new ArrayList<>();
    for (Path file : files) {
      try (BufferedReader lines = TextFiles.open(file)) {
        suppressions.addAll(Suppression.parse(file.toString(), lines.lines().toList()));
      } catch (UncheckedIOException e) {
        throw new InputException(
            file.toString(), Failures.causeAndRemedy(Objects.requireNonNull(e.getCause())));
      }
    }
    return suppressions;
  }

  /** How much of a profile its use needs. The less, the faster the replay. */
  enum Need {
    ALLOCATIONS,
    REPORT,
    COMPARISON
  }

  Analysis analyse(Inputs inputs, Recordings recordings, Need need) throws IOException {
    SavedInput saved = inputs.saved();
    Analysis analysis =
        saved != null
            ? restore(saved, recordings)
            : analyser.analyse(
                recordings.stacks(analyser::expect),
                selection ->
                    recordings.replay(selection, request.interval(), need == Need.ALLOCATIONS),
                need == Need.COMPARISON);
    if (!analysis.profile().knows(request.measure())) {
      throw new InputException(
          analysis.profile().info().inputs().get(0),
          "No frees were recorded, so `--measure "
              + request.measure().id()
              + "` is unknown. Record without `nofree`.");
    }
    if (first == null) {
      first = analysis;
    } else {
      requireSameFilters(first, analysis);
    }
    return analysis;
  }

  /** {@code beside} has no recordings, but may have readings of the process, or warnings. */
  private Analysis restore(SavedInput input, Recordings beside) throws IOException {
    Profile saved = input.content().profile();
    SavedProfile.Selected selected = input.content().selected();
    Long interval = request.interval();
    SavedFilters.require(
        interval == null
            || interval.equals(selected.interval())
            || interval == saved.info().interval(),
        input.name(),
        "`--interval`");
    List<String> names = saved.info().inputs();
    Profile profile =
        saved.with(
            beside.processes().isEmpty() ? saved.processes() : beside.processes(),
            saved
                .info()
                .with(names.size() == 1 ? List.of(input.name()) : names, saved.info().libraries()),
            Stream.concat(beside.damage().stream(), saved.warnings().stream()).toList());
    Analysis analysis =
        analyser.analyse(profile, SavedFilters.recall(input.name(), selected, filters));
    String further = analyser.wouldLeaveOut(analysis);
    SavedFilters.require(further == null, input.name(), "`" + further + "`");
    return analysis;
  }

  /** What a filter took out of one side only would look like a change. */
  private void requireSameFilters(Analysis one, Analysis other) throws InputException {
    String option = SavedFilters.difference(one.settings().filters(), other.settings().filters());
    if (option != null) {
      Analysis odd =
          SavedFilters.difference(one.settings().filters(), filters) == null ? other : one;
      throw new InputException(
          odd.profile().info().inputs().get(0),
          "This profile was saved with "
              + option
              + " that the other runs lack. Give `diff` the same, or save it again without.");
    }
  }

  SavedProfile toSave(Analysis analysis, NmtInputs nmt) {
    Profile profile = analysis.profile();
    List<Method> standIns = new ArrayList<>(Clue.standIns(analysis));
    standIns.addAll(new EntryPoints(profile.stacks()).tests());
    return new SavedProfile(
        Redaction.of(
            profile, analysis.stacks(), standIns, BlindSpots.telling(profile.info().libraries())),
        SavedFilters.remember(analysis.settings().filters(), request.interval()),
        Redaction.of(nmt.snapshots),
        nmt.warnings);
  }
}
