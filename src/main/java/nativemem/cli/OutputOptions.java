package nativemem.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import nativemem.profile.InputException;
import nativemem.render.Collapsed;
import nativemem.render.Csv;
import nativemem.render.Html;
import nativemem.render.Json;
import nativemem.render.Markdown;
import nativemem.render.Templates;
import nativemem.view.Limits;
import nativemem.view.StackLine;
import nativemem.view.Subject;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say what is written and where, and the writing itself. */
final class OutputOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write here, not to standard output. The extension picks the format.")
  @Nullable Path file;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "markdown (default), html, json, collapsed (recordings only) or csv (NMT only).")
  @Nullable Format chosenFormat;

  @Option(names = "--top", paramLabel = "N", description = "Rows in each ranking. Default: 20.")
  int top = 20;

  @Option(
      names = "--max-bytes",
      paramLabel = "N",
      converter = Converters.Size.class,
      description =
          "Size budget for Markdown; 0 for none. Default: 60000, which fits a GitHub comment.")
  long maxBytes = 60_000;

  @Option(
      names = "--templates",
      paramLabel = "DIR",
      description = "Your FreeMarker templates, which override ours file by file.")
  @Nullable Path templateFolder;

  private @Nullable FutureTask<Templates> templates;

  Format format() {
    return chosenFormat != null
        ? chosenFormat
        : file != null ? Format.forFile(file) : Format.MARKDOWN;
  }

  /** Checks the options before any long read, and parses the likely templates meanwhile. */
  void prepare(String likelyKind) throws IOException {
    if (top < 1) {
      throw new ParameterException(spec.commandLine(), "--top must be 1 or more");
    }
    if (templateFolder != null && !Templates.canOverride(templateFolder)) {
      throw new InputException(
          templateFolder.toString(),
          "There is no `markdown` or `html` folder here. Lay your templates out like ours, as in `markdown/profile.ftl`.");
    }
    if (format() == Format.MARKDOWN || format() == Format.HTML) {
      templates =
          new FutureTask<>(
              () -> {
                Templates loaded =
                    templateFolder == null
                        ? Templates.STANDARD
                        : Templates.overriddenBy(templateFolder);
                loaded.preload(
                    format() == Format.HTML
                        ? Html.templates(likelyKind)
                        : List.of(
                            "markdown/" + likelyKind + ".ftl",
                            "markdown/common.ftl",
                            "markdown/deltas.ftl",
                            "markdown/hotspots.ftl"));
                return loaded;
              });
      Warmup.inBackground(templates);
    }
  }

  Destination destination(Console console, List<Path> inputs) throws IOException {
    return new Destination(file, console.out(), inputs);
  }

  /** Writes the report, and then its warnings to standard error. */
  void publish(Subject subject, Destination destination, Console console) throws IOException {
    Limits limits = Limits.top(top);
    switch (format()) {
      case MARKDOWN -> {
        byte[] text = Markdown.render(subject, limits, maxBytes, templates());
        destination.write(out -> out.write(text));
      }
      case JSON ->
          destination.writeText(
              out -> {
                Json.write(subject.document(limits), out, true);
                out.write('\n');
              });
      case COLLAPSED -> {
        List<StackLine> stacks = subject.stacks();
        if (stacks == null) {
          throw new ParameterException(
              spec.commandLine(), "Collapsed stacks need a recording as input");
        }
        destination.write(out -> Collapsed.write(stacks, out));
      }
      case CSV -> {
        List<List<Object>> table = subject.table();
        if (table == null) {
          throw new ParameterException(spec.commandLine(), "CSV needs NMT reports as input");
        }
        destination.writeText(out -> Csv.write(table, ',', out));
      }
      case HTML -> {
        byte[] page = Html.render(subject, limits, templates());
        destination.write(out -> out.write(page));
      }
    }
    console.warn(subject.warnings());
  }

  private Templates templates() throws IOException {
    try {
      return Objects.requireNonNull(templates).get();
    } catch (InterruptedException | ExecutionException e) {
      throw new IOException("The templates could not be loaded: " + e.getMessage(), e);
    }
  }
}
