package nativemem.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import nativemem.app.Capture;
import nativemem.app.Outcome;
import nativemem.app.UsageException;
import nativemem.record.Ending;
import nativemem.record.Recorder;
import nativemem.record.Request;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** From a process id or a command to the report. */
@Command(
    name = "record",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    sortOptions = false,
    customSynopsis = {
      "nativemem-report record [OPTIONS] PID",
      "   or: nativemem-report record [OPTIONS] -- COMMAND..."
    },
    description =
        "Records a running JVM, or a command and the JVMs that it starts, and reports on the whole process. Linux only.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nativemem-report record --duration 5m 4242",
      "  nativemem-report record -- java -jar app.jar",
      "  nativemem-report record --check -- mvn test",
      "",
      "A command that fails passes on its exit code."
    })
final class RecordCommand implements ParsedCommand {
  private static final Duration LONGEST = Duration.ofDays(365);

  @Parameters(
      paramLabel = "PID | COMMAND",
      arity = "0..*",
      description = "A JVM's process id or, after --, a command to run.")
  List<String> target = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "A new folder for the recording and the reports. Default: nativemem-DATE-TIME.")
  @Nullable Path folder;

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "Stop after this long, if not at Ctrl-C or when the target ends. Default: 24h.")
  long durationNanos = Duration.ofHours(24).toNanos();

  @Option(
      names = "--interval",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "Take one sample per this many bytes, such as 106033. Default: every call.")
  long interval;

  @Option(
      names = "--max-size",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "Stop when the recordings are this large. Default: 4g.")
  long maxBytes = 4L << 30;

  @Option(names = "--check", description = "Exit 3 on a leak, and 1 if that cannot be told.")
  boolean check;

  private int commandExitCode;

  @Override
  public Outcome run(Console console) throws IOException {
    Duration duration = Duration.ofNanos(durationNanos);
    UsageException.require(!target.isEmpty(), "Give a process id, or `--` and a command");
    UsageException.require(
        !duration.isZero() && duration.compareTo(LONGEST) <= 0,
        "--duration must be above 0, and at most a year");
    UsageException.require(maxBytes > 0, "--max-size must be above 0");
    boolean attach = target.get(0).matches("\\d{1,18}");
    UsageException.require(
        !attach || target.size() == 1, "Give one process id, and nothing after it but options");
    Request request = new Request(folder, duration, interval, maxBytes, check && !attach);
    RecordingLine line = new RecordingLine(console);
    try (Recorder recorder =
        attach
            ? Recorder.attach(Long.parseLong(target.get(0)), request, line)
            : Recorder.launch(target, request, line)) {
      try {
        Ending ending = recorder.record();
        line.erase();
        // Standard output is the command's.
        return report(
            recorder,
            ending,
            console,
            attach ? new PrintWriter(console.out(), false, StandardCharsets.UTF_8) : console.err());
      } finally {
        if (recorder.isCommandRunning()) {
          console.say("The recording is over. The command runs on until it ends, or until Ctrl-C.");
        }
        commandExitCode = recorder.awaitExit().orElse(0);
      }
    }
  }

  private Outcome report(Recorder recorder, Ending ending, Console console, PrintWriter reader)
      throws IOException {
    if (ending.isEarly()) {
      console.say(Capture.shortfall(ending, maxBytes));
    }
    Outcome outcome = Capture.report(recorder, ending, check, console);
    reader.print(Capture.diagnosis(recorder.folder()));
    reader.flush();
    console.say(
        "See "
            + Capture.markdown(recorder.folder())
            + " and report.html beside it. Those two are safe to share; the other files hold the JVM's arguments and environment.");
    return outcome;
  }

  @Override
  public int exitCode(int ours) {
    return commandExitCode != 0 ? commandExitCode : ours;
  }
}
