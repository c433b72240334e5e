package nativemem.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import nativemem.jfr.Recordings;
import nativemem.nmt.Figure;
import nativemem.nmt.Snapshot;
import nativemem.profile.Warning;
import nativemem.render.Csv;
import nativemem.render.Units;
import nativemem.view.nmt.NmtTables;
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
final class NmtCommand implements Job {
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

  private final Console console;

  NmtCommand(Console console) {
    this.console = console;
  }

  @Override
  public int run() throws IOException {
    List<Snapshot> snapshots = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    List<Warning> warnings = new ArrayList<>();
    for (String file : files) {
      try (Inputs inputs = Inputs.open(List.of(file), console.in())) {
        NmtInputs nmt =
            NmtInputs.readSeries(inputs)
                .alone(inputs, new Recordings(inputs.recordings, inputs.warnings, bytes -> {}));
        snapshots.addAll(nmt.snapshots);
        labels.addAll(nmt.labels);
        warnings.addAll(nmt.warnings);
      }
    }
    List<List<Object>> table =
        NmtTables.classic(
            snapshots,
            labels,
            mode == Mode.COMMITTED ? Figure.COMMITTED : Figure.RESERVED,
            Units::count);
    new Destination(null, console.out(), List.of()).writeText(out -> Csv.write(table, ';', out));
    console.warn(warnings);
    return ExitCode.OK;
  }
}
