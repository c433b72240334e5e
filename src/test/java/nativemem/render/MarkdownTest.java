package nativemem.render;

import static nativemem.TestData.recording;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import nativemem.Cli;
import nativemem.Synthetic;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The Markdown as a GFM parser sees it. */
class MarkdownTest {
  private static final Parser GFM =
      Parser.builder().extensions(List.of(TablesExtension.create())).build();

  @ParameterizedTest
  @MethodSource("nativemem.TestData#undamaged")
  void everyReportFitsACommentAndParsesIntoItsTables(String name) {
    String markdown = Cli.run(recording(name)).out();

    assertThat(markdown.getBytes(StandardCharsets.UTF_8).length).isLessThanOrEqualTo(60_000);
    assertWellFormed(markdown);
  }

  @Test
  void sectionsComeInTheOrderThatAReaderNeedsThem() {
    Node document = GFM.parse(Cli.run(recording("zip-leak")).out());

    assertThat(
            all(document, Heading.class)
                .filter(heading -> heading.getFirstChild() instanceof Text)
                .map(heading -> ((Text) heading.getFirstChild()).getLiteral()))
        .containsSubsequence(
            "Unfreed memory by site",
            "Live bytes over time",
            "Hottest functions",
            "Self size",
            "Categories",
            "Callers",
            "Total size",
            "Categories",
            "Callees",
            "Hottest call stacks",
            "Call tree",
            "Threads",
            "Allocation sizes",
            "Recording");
  }

  @Test
  void oddNamesOfARealProgramStayLiteral() {
    Node document = GFM.parse(Cli.run(recording("odd-names")).out());

    assertThat(all(document, Code.class).map(Code::getLiteral))
        .contains(
            "pipe|in|name",
            "tick`s``here",
            "</script><b id=injected>x</b>",
            "@octocat #1 $x$ [l](u)",
            "=1+1");
    assertThat(all(document, Text.class).map(Text::getLiteral))
        .noneMatch(text -> text.contains("@octocat"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a\\|b",
        "ends\\",
        "`",
        "````",
        "x\n# heading",
        "x\r\n\n```",
        "<details>",
        "größe 内存 🙂",
        "\u202eevil"
      })
  void noNameBreaksOutOfItsSpan(String name, @TempDir Path scratch) throws IOException {
    Path file =
        new Synthetic(10)
            .on(name)
            .keep(1, 100, name + "!" + name + " < app!main")
            .keep(2, 1, "app!other")
            .writeIn(scratch);

    String markdown = Cli.run(file).out();

    assertWellFormed(markdown);
    assertThat(markdown).doesNotContain("\n# heading", "\u202e", "\r").contains("## Recording");
  }

  private static void assertWellFormed(String markdown) {
    Node document = GFM.parse(markdown);
    List<String> rows =
        markdown.lines().filter(line -> line.startsWith("|") && !line.startsWith("|--")).toList();
    List<TableRow> parsed = all(document, TableRow.class).toList();

    assertThat(parsed).isNotEmpty().hasSameSizeAs(rows);
    for (int at = 0; at < rows.size(); at++) {
      // The parser pads or cuts every row to its header, so a stray pipe shows only in the source.
      int cells = StringUtils.countMatches(rows.get(at).replace("\\|", ""), '|') - 1;
      assertThat(children(parsed.get(at))).as(rows.get(at)).hasSize(cells);
    }
    assertThat(all(document, HtmlInline.class)).isEmpty();
    assertThat(all(document, Link.class)).allMatch(link -> link.getDestination().startsWith("#"));
    assertThat(all(document, Text.class).map(Text::getLiteral))
        .noneMatch(text -> text.contains("`"));
    assertThat(all(document, HtmlBlock.class).map(HtmlBlock::getLiteral))
        .allMatch(html -> html.matches("<details><summary>[^<]+</summary>|</details>"));
  }

  private static Stream<Node> children(Node node) {
    return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext);
  }

  private static <T> Stream<T> all(Node node, Class<T> type) {
    return Stream.concat(
        Stream.of(node).filter(type::isInstance).map(type::cast),
        children(node).flatMap(child -> all(child, type)));
  }
}
