package nativemem.render;

import freemarker.template.TemplateScalarModel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinTask;
import nativemem.profile.Measure;
import nativemem.view.Document;
import nativemem.view.Limits;
import nativemem.view.Reportable;
import nativemem.view.explorer.Axes;
import nativemem.view.explorer.Explorer;
import nativemem.view.explorer.LiveChart;
import nativemem.view.process.ProcessView;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** One page that holds its own data, scripts and styles. */
public final class Html {
  private Html() {}

  /** The templates that a page of this kind is likely to need. */
  public static List<String> templates(String kind) {
    return List.of(
        "html/" + kind + ".ftlh",
        "html/page.ftlh",
        "html/parts.ftlh",
        "html/chart.ftlh",
        "html/explorer.ftlh",
        "html/findings.ftlh",
        "markdown/findings-words.ftl",
        "markdown/common.ftl",
        "markdown/profile-words.ftl");
  }

  /**
   * Templates see the document's components, and beside them {@code stacks}, {@code charts}, {@code
   * axes}, {@code applicationOwners} and {@code chosenMeasure}.
   *
   * @param chosen the measure to open on; null to let the document's conclusion pick it
   */
  public static byte[] render(
      Reportable reportable, Limits limits, @Nullable Measure chosen, Templates templates)
      throws IOException {
    // The stacks are packed on another core, until a template asks for them.
    ForkJoinTask<String> stacks = ForkJoinTask.adapt(() -> pack(reportable)).fork();
    Document document = reportable.document(limits);
    Map<String, @Nullable Object> model = Components.byName((Record) document);
    model.put("stacks", (TemplateScalarModel) stacks::join);
    model.put("charts", LiveChart.of(reportable, document));
    model.put(
        "axes",
        Axes.of(reportable, model.get("process") instanceof ProcessView view ? view : null));
    model.put("applicationOwners", Explorer.APPLICATION_OWNERS);
    model.put("chosenMeasure", chosen == null ? null : chosen.id());
    return templates
        .render("html/" + document.kind() + ".ftlh", model)
        .getBytes(StandardCharsets.UTF_8);
  }

  private static String pack(Reportable reportable) throws IOException {
    Explorer explorer = Explorer.of(reportable);
    return explorer == null ? "" : PackedExplorer.of(explorer);
  }

  /** The source by which a content security policy allows this script or style, and no other. */
  static String policyHash(String inlined) {
    // A browser hashes the text after it has normalised the line ends.
    byte[] hash = DigestUtils.sha256(inlined.replace("\r\n", "\n"));
    return "sha256-" + Base64.getEncoder().encodeToString(hash);
  }
}
