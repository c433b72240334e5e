package nativemem.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import nativemem.app.Outcome;
import nativemem.app.Report;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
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
      "  nativemem-report record --duration 60s PID",
      "  nativemem-report profile.jfr > report.md",
      "  nativemem-report profile.jfr -o report.html",
      "  nativemem-report diff --check base.jfr candidate.jfr",
      "  nativemem-report nmt-before.txt nmt-after.txt",
      "",
      "Exit codes: 0 done, 1 unusable input or output, 2 wrong usage, 3 check failed."
    })
final class ReportCommand implements ParsedCommand {
  @Parameters(
      paramLabel = "INPUT",
      arity = "0..*",
      description =
          "A JFR recording, or NMT, smaps, pmap -x or VM.info text. May be gzipped or zipped, a folder, or - for standard input.")
  List<String> arguments = new ArrayList<>();

  @Mixin OutputOptions output;
  @Mixin ProfileOptions reading;

  @Option(
      names = "--max-unfreed",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "Exit 3 if the application's unfreed bytes exceed this.")
  @Nullable Long maxUnfreed;

  @Option(
      names = "--check",
      description = "Exit 3 on a leak, and 1 if the recording could not have shown one.")
  boolean check;

  @Override
  public Outcome run(Console console) throws IOException {
    return new Report(arguments, reading.request(), output.request(), maxUnfreed, check)
        .run(console);
  }
}
