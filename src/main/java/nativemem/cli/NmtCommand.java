package nativemem.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import nativemem.app.NmtTable;
import nativemem.app.Outcome;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The drop-in for nmt-parser.py: its flags, and its table. */
@Command(
    name = "nmt",
    mixinStandardHelpOptions = true,
    versionProvider = Version.class,
    sortOptions = false,
    description =
        "Prints NMT reports as one table in KB, separated by semicolons, as nmt-parser.py does.",
    footerHeading = "%nExample:%n",
    footer = "  nativemem-report nmt -f reports/report*.out -m committed | column -t -s ';'")
final class NmtCommand implements ParsedCommand {
  enum Mode {
    COMMITTED,
    RESERVED
  }

  @Option(
      names = {"-f", "--files"},
      paramLabel = "FILE",
      arity = "1..*",
      required = true,
      description = "NMT reports. Each gives a row, in this order.")
  List<String> files = new ArrayList<>();

  @Option(
      names = {"-m", "--mode"},
      paramLabel = "MODE",
      required = true,
      description = "committed or reserved.")
  Mode mode = Mode.COMMITTED;

  @Override
  public Outcome run(Console console) throws IOException {
    return new NmtTable(files, mode == Mode.RESERVED).run(console);
  }
}
