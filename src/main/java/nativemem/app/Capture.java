package nativemem.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import nativemem.profile.InputException;
import nativemem.record.Ending;
import nativemem.record.Recorder;
import nativemem.render.Units;

/** Records until there is a reason to stop, and then reports on the folder. */
public final class Capture {

  private Capture() {}

  /** Why the recording is shorter than was asked for; empty if it is not. */
  public static String shortfall(Ending ending, long maxBytes) {
    return switch (ending) {
      case SIZE_LIMIT ->
          "The recording stopped at its size limit, "
              + Units.size((double) maxBytes)
              + ". To record for longer, raise `--max-size` or sample with `--interval 106033`.";
      case DISK_NEARLY_FULL ->
          "The recording stopped because the disk is nearly full. To record for longer, free some space or give `-o` a folder on another disk.";
      case DURATION, SIGNAL, TARGET_ENDED -> "";
    };
  }

  /** Writes both reports into the folder of a recorder that has ended. */
  public static Outcome report(Recorder recorder, Ending ending, boolean check, Streams streams)
      throws IOException {
    Path folder = recorder.folder();
    if (!recorder.hasRecordings()) {
      throw new InputException(
          "Nothing was recorded",
          "The command started no HotSpot JVM that inherited `JAVA_TOOL_OPTIONS`. If it hands its work to a daemon or a container, give `record` that JVM's process id.");
    }
    OutputRequest output =
        new OutputRequest(
            List.of(
                new OutputRequest.Target(markdown(folder), Format.MARKDOWN),
                new OutputRequest.Target(folder.resolve("report.html"), Format.HTML)),
            OutputRequest.DEFAULT_TOP,
            OutputRequest.DEFAULT_MAX_BYTES,
            null);
    // A name such as "-" is a folder here.
    String input = folder.toAbsolutePath().toString();
    Outcome outcome =
        new Report(List.of(input), ProfileRequest.DEFAULT, output, null, check).run(streams);
    return check && ending.isEarly() && outcome.check() == Outcome.Check.PASSED
        ? Outcome.undecided(
            "`--check` cannot be decided, as the recording stopped early.", outcome.warnings())
        : outcome;
  }

  public static Path markdown(Path folder) {
    return folder.resolve("report.md");
  }

  /** The report's conclusion and findings, without its warnings and what is folded away. */
  public static String diagnosis(Path folder) throws IOException {
    String report = Files.readString(markdown(folder));
    String opening = report.substring(report.indexOf('\n')).split("\n[|#]", 2)[0];
    return opening
            .replaceAll("(?ms)^<details>.*?^</details>|^>[^\n]*", "")
            .replaceAll("\n{3,}", "\n\n")
            .strip()
        + "\n";
  }
}
