package nativemem.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import nativemem.app.Format;
import nativemem.app.OutputRequest;
import nativemem.app.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what is written and where. */
final class OutputOptions {
  private static final Path STANDARD_OUTPUT = Path.of("-");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Write here, not to standard output. The extension picks the format. Repeat it for"
              + " several formats; - is standard output.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "markdown (default), html, json; for recordings collapsed, pprof or nativemem (a saved profile); for NMT csv.")
  @Nullable Format format;

  @Option(names = "--top", paramLabel = "N", description = "Rows in each ranking. Default: 20.")
  int top = OutputRequest.DEFAULT_TOP;

  @Option(
      names = "--max-bytes",
      paramLabel = "N",
      converter = Converters.Size.class,
      description =
          "Size budget for Markdown; 0 for none. Default: 60000, which fits a GitHub comment.")
  long maxBytes = OutputRequest.DEFAULT_MAX_BYTES;

  @Option(
      names = "--templates",
      paramLabel = "DIR",
      description = "Your FreeMarker templates, which override ours file by file.")
  @Nullable Path templateFolder;

  OutputRequest request() {
    UsageException.require(
        format == null || files.size() < 2,
        "--format goes with a single -o. With several, each file's extension picks its format");
    List<OutputRequest.Target> targets = new ArrayList<>();
    for (Path file : files.isEmpty() ? List.of(STANDARD_OUTPUT) : files) {
      targets.add(
          new OutputRequest.Target(
              file.equals(STANDARD_OUTPUT) ? null : file,
              format == null ? Format.forFile(file) : format));
    }
    return new OutputRequest(targets, top, maxBytes, templateFolder);
  }
}
