package nativemem.app;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.attribution.Analyser;
import nativemem.attribution.Analysis;
import nativemem.attribution.Filters;
import nativemem.attribution.Settings;
import nativemem.attribution.Suppression;
import nativemem.input.Failures;
import nativemem.input.TextFiles;
import nativemem.jfr.Recordings;
import nativemem.profile.InputException;

/** Replays and analyses recordings, all with the same settings. */
final class ProfileReader {
  private final ProfileRequest request;
  private final Analyser analyser;

  ProfileReader(ProfileRequest request, Map<String, String> renames) throws IOException {
    this.request = request;
    Filters filters =
        new Filters(
            request.include(),
            request.exclude(),
            request.threads(),
            request.fromNanos(),
            request.toNanos(),
            suppressions(request.suppressionFiles()));
    this.analyser =
        new Analyser(new Settings(request.rawFrames(), request.app(), renames, filters));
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

  Analysis analyse(Recordings recordings, Need need) throws IOException {
    Analysis analysis =
        analyser.analyse(
            recordings.stacks(),
            selection -> recordings.replay(selection, request.interval(), need == Need.ALLOCATIONS),
            need == Need.COMPARISON);
    if (!analysis.profile().knows(request.measure())) {
      throw new InputException(
          analysis.profile().info().inputs().get(0),
          "No frees were recorded, so `--measure "
              + request.measure().id()
              + "` is unknown. Record without `nofree`.");
    }
    return analysis;
  }
}
