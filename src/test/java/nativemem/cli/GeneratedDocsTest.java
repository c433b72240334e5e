package nativemem.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import nativemem.Cli;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Holds the committed examples, reference, man page and completion to what the program does. */
class GeneratedDocsTest {
  private static final String RECORDINGS = "testdata/recordings/";

  private final CommandLine root = Commands.parser("--help");

  @Test
  void exampleReports() throws IOException {
    isCurrent("docs/examples/report.md", Cli.run(RECORDINGS + "zip-leak.jfr.gz", "--top", 5).out());
    isCurrent(
        "docs/examples/diff.md",
        Cli.run(
                "diff",
                RECORDINGS + "service-base-1.jfr.gz",
                RECORDINGS + "service-candidate.jfr.gz",
                "--top",
                3)
            .out());
    isCurrent("docs/examples/nmt.md", Cli.run("testdata/nmt/17/series").out());
  }

  @Test
  void theReadmeQuotesTheReportAsItIs() throws IOException {
    List<String> quoted =
        Files.readAllLines(Path.of("README.md")).stream()
            .filter(line -> line.startsWith("> "))
            .map(line -> line.substring(2))
            .toList();
    assertThat(quoted)
        .isNotEmpty()
        .isSubsetOf(Cli.run(RECORDINGS + "zip-leak.jfr.gz").firstLines(40).lines().toList());
  }

  @Test
  void commandReference() throws IOException {
    Path page = Path.of("docs/commands.md");
    String marker = "<!-- The rest of this page is written by GeneratedDocsTest. -->\n";
    StringBuilder text =
        new StringBuilder(StringUtils.substringBefore(Files.readString(page), marker) + marker);
    for (CommandLine command : commands()) {
      text.append("\n## ")
          .append(command.getCommandSpec().qualifiedName())
          .append("\n\n```text\n")
          .append(command.getUsageMessage(CommandLine.Help.Ansi.OFF))
          .append("```\n");
    }
    isCurrent(page.toString(), text.toString());
  }

  @Test
  void manPage() throws IOException {
    StringBuilder text =
        new StringBuilder(
            ".\\\" Written by GeneratedDocsTest.\n.TH NATIVEMEM-REPORT 1\n.SH NAME\nnativemem-report \\- report on the native memory of a JVM\n.SH SYNOPSIS\n.nf\n");
    for (CommandLine command : commands()) {
      text.append(
          roff(
              command
                  .getHelp()
                  .synopsis(0)
                  .replaceAll("(?m)^ +", "")
                  .replaceAll("\u001b\\[[\\d;]*m", "")));
    }
    text.append(".fi\n");
    for (CommandLine command : commands()) {
      CommandSpec spec = command.getCommandSpec();
      text.append(".SH ")
          .append(command.equals(root) ? "DESCRIPTION" : spec.name().toUpperCase(Locale.ROOT))
          .append('\n')
          .append(roff(spec.usageMessage().description()[0]))
          .append('\n');
      for (CommandLine.Model.ArgSpec argument : spec.args()) {
        String names =
            argument instanceof CommandLine.Model.OptionSpec option
                ? String.join(", ", option.names())
                : "";
        String label = argument.arity().max() == 0 ? "" : " " + argument.paramLabel();
        text.append(".TP\n\\fB")
            .append(roff(names))
            .append("\\fI")
            .append(names.isEmpty() ? label.strip() : label)
            .append("\\fR\n")
            .append(roff(argument.description()[0]))
            .append('\n');
      }
      text.append(".PP\n.nf\n")
          .append(roff(String.join("\n", spec.usageMessage().footer())))
          .append("\n.fi\n");
    }
    isCurrent("src/dist/nativemem-report.1", text.toString());
  }

  @Test
  void shellCompletion() throws IOException {
    isCurrent("src/dist/completion.bash", AutoComplete.bash("nativemem-report", root));
  }

  private List<CommandLine> commands() {
    return Stream.concat(Stream.of(root), root.getSubcommands().values().stream()).toList();
  }

  private static String roff(String text) {
    return text.replace("\\", "\\e").replace("-", "\\-");
  }

  private static void isCurrent(String file, String expected) throws IOException {
    assertThat(expected).isNotBlank();
    if (Boolean.getBoolean("examples.refresh")) {
      Files.writeString(Path.of(file), expected);
    }
    assertThat(Files.readString(Path.of(file)))
        .as("%s is current; refresh it with -Dexamples.refresh", file)
        .isEqualTo(expected);
  }
}
