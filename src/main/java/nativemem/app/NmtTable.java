package nativemem.app;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import nativemem.input.Inputs;
import nativemem.input.NmtInputs;
import nativemem.nmt.Figure;
import nativemem.nmt.Snapshot;
import nativemem.profile.InputException;
import nativemem.profile.Warning;
import nativemem.render.Csv;
import nativemem.render.Units;
import nativemem.view.nmt.NmtTables;

/** A request for the table of nmt-parser.py: a row for each report, in the order given. */
public record NmtTable(List<String> files, boolean reserved) {
  public Outcome run(Streams streams) throws IOException {
    List<Snapshot> snapshots = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    List<Warning> warnings = new ArrayList<>();
    for (String file : files) {
      try (Inputs inputs = Inputs.open(List.of(file), streams.in())) {
        NmtInputs nmt = NmtInputs.readSeries(inputs).alone(inputs, inputs.survey(bytes -> {}));
        if (nmt.snapshots.isEmpty()) {
          throw new InputException(
              file,
              "There is no NMT report here. Give the output of `jcmd PID VM.native_memory summary`.");
        }
        snapshots.addAll(nmt.snapshots);
        labels.addAll(nmt.labels);
        warnings.addAll(nmt.warnings);
      }
    }
    List<List<Object>> table =
        NmtTables.classic(
            snapshots, labels, reserved ? Figure.RESERVED : Figure.COMMITTED, Units::count);
    new Destination(null, streams.out(), List.of(), false)
        .write(Destination.text(out -> Csv.write(table, ';', out)));
    return Outcome.passed(warnings);
  }
}
