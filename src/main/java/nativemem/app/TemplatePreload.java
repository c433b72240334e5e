package nativemem.app;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import nativemem.render.Html;
import nativemem.render.Markdown;
import nativemem.render.Templates;

/** Parses templates on a second core, while the first parses options or reads the inputs. */
public final class TemplatePreload {
  private final FutureTask<Templates> task;

  /** Starts on those of a kind of document, such as {@code profile}, for every output. */
  TemplatePreload(OutputRequest request, String kind) {
    task = new FutureTask<>(() -> load(request, kind));
    if (request.targets().stream().anyMatch(target -> !names(target.format(), kind).isEmpty())) {
      inBackground(task);
    }
  }

  /** Starts on those that nearly every run needs, before anything is known of this one. */
  public static void startOnCommonOnes() {
    inBackground(
        () -> Templates.STANDARD.preload(List.of("markdown/common.ftl", "markdown/hotspots.ftl")));
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "template preload");
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((failed, e) -> {}); // The main thread meets it too.
    thread.start();
  }

  private static Templates load(OutputRequest request, String kind) throws IOException {
    Templates templates =
        request.templates() == null
            ? Templates.STANDARD
            : Templates.overriddenBy(request.templates());
    for (OutputRequest.Target target : request.targets()) {
      templates.preload(names(target.format(), kind));
    }
    return templates;
  }

  private static List<String> names(Format format, String kind) {
    return switch (format) {
      case HTML -> Html.templates(kind);
      case MARKDOWN -> Markdown.templates(kind);
      default -> List.of();
    };
  }

  Templates await() throws IOException {
    try {
      task.run(); // Does nothing if the other thread has begun.
      return task.get();
    } catch (InterruptedException | ExecutionException e) {
      throw new IOException("The templates could not be loaded: " + e.getMessage(), e);
    }
  }
}
