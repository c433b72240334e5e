package nativemem.cli;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import nativemem.app.ProfileRequest;
import nativemem.profile.Measure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say how recordings are read. */
final class ProfileOptions {
  private static final List<String> OTHERS_THAT_NEED_A_PROFILE =
      List.of("--fail-on", "--rename", "--per-second", "--operations");

  /** Changes no figure, so NMT reports, which have nothing to link, need not refuse it. */
  private static final String SOURCE_URL = "--source-url";

  @Spec CommandSpec own;

  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--measure",
      paramLabel = "MEASURE",
      description =
          "What the function and stack sections, and collapsed stacks, count: allocated (default), unfreed or peak.")
  @Nullable Measure measure;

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

  @Option(
      names = SOURCE_URL,
      paramLabel = "URL",
      description =
          "Link your own frames to URL/path/File.java#L8, finding the path under the current folder.")
  @Nullable URI sourceUrl;

  ProfileRequest request() {
    List<String> given = new ArrayList<>();
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
      if ((own.findOption(option.longestName()) != null && !option.longestName().equals(SOURCE_URL))
          || OTHERS_THAT_NEED_A_PROFILE.contains(option.longestName())) {
        given.add(option.longestName());
      }
    }
    return new ProfileRequest(
        measure,
        rawFrames,
        include,
        exclude,
        threads,
        fromNanos,
        toNanos,
        app,
        suppressionFiles,
        interval,
        sourceUrl,
        given);
  }
}
