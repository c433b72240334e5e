package nativemem.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import nativemem.attribution.Analyser;
import nativemem.attribution.Analysis;
import nativemem.attribution.Filters;
import nativemem.attribution.Settings;
import nativemem.attribution.StackReader;
import nativemem.attribution.Suppression;
import nativemem.jfr.Recordings;
import nativemem.profile.InputException;
import nativemem.profile.Measure;
import nativemem.profile.Profile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say how recordings are read, and the reading itself. */
final class ProfileOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--measure",
      paramLabel = "MEASURE",
      description =
          "What the function and stack sections, and collapsed stacks, count: allocated (default), unfreed or peak.")
  Measure measure = Measure.ALLOCATED;

  @Option(
      names = "--raw-frames",
      description = "Show frames as recorded: keep hooks and wrappers, and do not normalise names.")
  boolean rawFrames;

  @Option(
      names = "--include",
      paramLabel = "REGEX",
      converter = Converters.Regex.class,
      description = "Count only stacks with a matching function, class or library.")
  List<Pattern> include = new ArrayList<>();

  @Option(
      names = "--exclude",
      paramLabel = "REGEX",
      converter = Converters.Regex.class,
      description = "Leave out stacks with a matching function, class or library.")
  List<Pattern> exclude = new ArrayList<>();

  @Option(
      names = "--thread",
      paramLabel = "REGEX",
      converter = Converters.Regex.class,
      description = "Count only what matching threads allocated.")
  List<Pattern> threads = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "Count only what was allocated from this time into the recording, such as 30s.")
  long fromNanos;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "Count only what was allocated up to this time. Later frees still count.")
  long toNanos = Long.MAX_VALUE;

  @Option(
      names = "--app",
      paramLabel = "PREFIX",
      split = ",",
      description = "Your own packages or libraries, if the guess is wrong.")
  List<String> app = new ArrayList<>();

  @Option(
      names = "--suppress",
      paramLabel = "FILE",
      description = "Accepted allocations, one leak:pattern a line.")
  List<Path> suppressionFiles = new ArrayList<>();

  @Option(
      names = "--interval",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "The sampling interval, for recordings that do not state it.")
  @Nullable Long interval;

  Analyser analyser(Map<String, String> renames) throws IOException {
    if (fromNanos >= toNanos) {
      throw new ParameterException(spec.commandLine(), "--from must be earlier than --to");
    }
    List<Suppression> suppressions = new ArrayList<>();
    for (Path file : suppressionFiles) {
      try (BufferedReader lines = TextFiles.open(file)) {
        suppressions.addAll(Suppression.parse(file.toString(), lines.lines().toList()));
      } catch (UncheckedIOException e) {
        throw new InputException(
            file.toString(), Failures.causeAndRemedy(Objects.requireNonNull(e.getCause())));
      }
    }
    return new Analyser(
        new Settings(
            rawFrames,
            app,
            renames,
            new Filters(include, exclude, threads, fromNanos, toNanos, suppressions)));
  }

  /** Replays recordings. With {@code allocatedOnly}, frees are not matched, which is faster. */
  Analysis analyse(Analyser analyser, Recordings recordings, boolean allocatedOnly)
      throws IOException {
    StackReader reader = analyser.newReader();
    Profile profile = recordings.replay(reader, interval, allocatedOnly);
    if (!profile.knows(measure)) {
      throw new InputException(
          profile.info().inputs().get(0),
          "No frees were recorded, so `--measure "
              + measure.id()
              + "` is unknown. Record without `nofree`.");
    }
    return reader.analyse(profile);
  }
}
