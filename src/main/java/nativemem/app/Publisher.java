package nativemem.app;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import nativemem.app.Destination.Content;
import nativemem.profile.InputException;
import nativemem.profile.Measure;
import nativemem.render.Collapsed;
import nativemem.render.Csv;
import nativemem.render.Html;
import nativemem.render.Json;
import nativemem.render.Markdown;
import nativemem.render.Pprof;
import nativemem.render.Templates;
import nativemem.saved.SavedFile;
import nativemem.saved.SavedProfile;
import nativemem.view.Limits;
import nativemem.view.Reportable;
import nativemem.view.StackLine;
import nativemem.view.StackSamples;
import org.jspecify.annotations.Nullable;

/** Writes one analysis to every output. What can be refused is refused before any long read. */
final class Publisher {

  private final OutputRequest request;
  private final TemplatePreload templates;
  private final List<Destination> destinations = new ArrayList<>();

  /** {@code likelyKind} is a guess at the kind of document, so as to load its templates early. */
  Publisher(OutputRequest request, String likelyKind) throws IOException {
    if (request.templates() != null && !Templates.canOverride(request.templates())) {
      throw new InputException(
          request.templates().toString(),
          "There is no `markdown` or `html` folder here. Lay your templates out like ours, as in"
              + " `markdown/profile.ftl`.");
    }
    this.request = request;
    this.templates = new TemplatePreload(request, likelyKind);
  }

  /**
   * Makes sure that the outputs can be written, and would replace no input and no other output.
   * Only a profile {@code fromRecordings} replaces a saved one, so that "-o *.nativemem" can lose
   * none.
   */
  void claimOutputs(OutputStream standardOutput, List<Path> inputs, boolean fromRecordings)
      throws IOException {

    Set<String> claimed = new HashSet<>();
    for (OutputRequest.Target target : request.targets()) {
      destinations.add(
          new Destination(
              target.file(),
              standardOutput,
              inputs,
              fromRecordings && target.format() == Format.NATIVEMEM));
      String place = place(target.file());
      UsageException.require(
          claimed.add(place), "-o names " + place + " twice. Give each output its own file");
    }
  }

  private static String place(@Nullable Path file) throws IOException {
    if (file == null) {
      return "standard output";
    }
    return Files.isRegularFile(file)
        ? file.toRealPath().toString()
        : file.toAbsolutePath()
            .resolveSibling(".")
            .toRealPath()
            .resolve(file.getFileName())
            .toString();
  }

  /** Writes nothing unless it can be had in every format asked for. */
  void publish(Reportable reportable, @Nullable Measure chosen, @Nullable SavedProfile saved)
      throws IOException {
    List<Content<OutputStream>> contents = new ArrayList<>();
    for (OutputRequest.Target target : request.targets()) {
      contents.add(render(reportable, target.format(), chosen, saved));
    }
    for (int at = 0; at < contents.size(); at++) {
      destinations.get(at).write(contents.get(at));
    }
  }

  private Content<OutputStream> render(
      Reportable reportable, Format format, @Nullable Measure chosen, @Nullable SavedProfile saved)
      throws IOException {
    Limits limits = Limits.top(request.top());
    return switch (format) {
      case MARKDOWN ->
          bytes(Markdown.render(reportable, limits, request.maxBytes(), templates.await()));
      case HTML -> bytes(Html.render(reportable, limits, chosen, templates.await()));
      case JSON -> Destination.text(out -> Json.write(reportable.document(limits), out));
      case COLLAPSED -> {
        List<StackLine> stacks =
            needed(reportable.stacks(), "Collapsed stacks need a recording as input");
        yield out -> Collapsed.write(stacks, out);
      }
      case PPROF -> {
        List<StackSamples> sides =
            needed(StackSamples.of(reportable), "pprof needs a recording as input");
        yield out -> Pprof.write(sides, chosen, out);
      }
      case NATIVEMEM ->
          bytes(
              SavedFile.encode(
                  needed(
                      saved,
                      "A saved profile is made from a report on recordings, not from NMT, readings or a diff")));
      case CSV -> {
        List<List<Object>> table = needed(reportable.table(), "CSV needs NMT reports as input");
        yield Destination.text(out -> Csv.write(table, ',', out));
      }
    };
  }

  private static Content<OutputStream> bytes(byte[] content) {
    return out -> out.write(content);
  }

  private static <T> T needed(@Nullable T part, String otherwise) {
    if (part == null) {
      throw new UsageException(otherwise);
    }
    return part;
  }
}
