package nativemem.render;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import nativemem.view.Document;
import nativemem.view.Limits;
import nativemem.view.Reportable;

/** Markdown within a size budget. */
public final class Markdown {
  private Markdown() {}

  /** The templates that a document of this kind is likely to need, in the order of their use. */
  public static List<String> templates(String kind) {
    List<String> imported =
        switch (kind) {
          case "profile" -> List.of("findings-words", "profile-words");
          case "diff" -> List.of("deltas");
          default -> List.of("nmt-common", "nmt-words");
        };
    List<String> names = new ArrayList<>(List.of("markdown/" + kind + ".ftl"));
    for (String name : imported) {
      names.add("markdown/" + name + ".ftl");
    }
    return names;
  }

  /**
   * Rebuilds the document with fewer rows until it fits, so that no text is ever cut.
   *
   * @param maxBytes zero for no budget
   */
  public static byte[] render(
      Reportable reportable, Limits limits, long maxBytes, Templates templates) throws IOException {
    for (Limits current = limits; ; ) {
      Document document = reportable.document(current);
      byte[] text =
          templates
              .render("markdown/" + document.kind() + ".ftl", document)
              .getBytes(StandardCharsets.UTF_8);
      if (maxBytes == 0 || text.length <= maxBytes) {
        return text;
      }
      Limits tighter = current.tighter();
      if (tighter == null) {
        throw new IOException(
            "The shortest report takes "
                + Units.count(text.length)
                + " bytes. Raise `--max-bytes`, or set it to 0.");
      }
      current = tighter;
    }
  }
}
