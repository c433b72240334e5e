package nativemem.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import nativemem.compare.EntryPoints;
import nativemem.input.Inputs;
import nativemem.input.Kind;
import nativemem.input.NmtInputs;
import nativemem.jfr.Recordings;
import nativemem.profile.InputException;

/**
 * Tells, among the files of one side, the parts of one run from repeats of it.
 *
 * <p>Files that one process wrote in turn are parts. So are processes that ran different code, as
 * the forks of a test run do. Processes that ran the same code are repeats. A folder, an archive of
 * several files, or a file of several processes is always one run.
 */
final class RunGrouping {
  /** One argument, opened and surveyed. */
  record Given(String argument, Inputs inputs, NmtInputs nmt, Recordings recordings) {
    /** Refuses an argument that holds only readings of a process. */
    static Given of(String argument, Inputs inputs, NmtInputs nmt, Recordings recordings)
        throws InputException {
      if (inputs.files(Kind.RECORDING).isEmpty()
          && inputs.saved() == null
          && nmt.snapshots.isEmpty()) {
        throw new InputException(
            argument,
            "Readings of a process get no verdict. To see what grew between them, leave out `diff`.");
      }
      return new Given(argument, inputs, nmt, recordings);
    }

    boolean isOnlyNmt() {
      return nmt.isAllThereIs(recordings);
    }
  }

  private RunGrouping() {}

  /** The arguments of each run. */
  static List<List<Given>> runs(List<Given> side) throws IOException {
    if (side.size() == 1 || !side.stream().allMatch(RunGrouping::isOneFile)) {
      return side.stream().map(List::of).toList();
    }
    List<List<List<Given>>> bySameCode = new ArrayList<>();
    List<EntryPoints> codes = new ArrayList<>();
    for (List<Given> process : processes(side)) {
      Given largest = process.get(0);
      for (Given part : process) {
        largest = part.inputs.recordedBytes() > largest.inputs.recordedBytes() ? part : largest;
      }
      EntryPoints code = new EntryPoints(largest.recordings.stacks(methods -> {}));
      int at = 0;
      while (at < codes.size() && !codes.get(at).areLike(code)) {
        at++;
      }
      if (at == codes.size()) {
        codes.add(code);
        bySameCode.add(new ArrayList<>());
      }
      bySameCode.get(at).add(process);
    }
    // There are repeats only if every part is repeated as often.
    int repeats = bySameCode.get(0).size();
    if (bySameCode.stream().anyMatch(alike -> alike.size() != repeats)) {
      return List.of(side);
    }
    return IntStream.range(0, repeats)
        .mapToObj(run -> bySameCode.stream().flatMap(alike -> alike.get(run).stream()).toList())
        .toList();
  }

  /** Parts are opened again together, which a pipe does not allow. */
  private static boolean isOneFile(Given given) {
    return Files.isRegularFile(Path.of(given.argument))
        && given.inputs.files(Kind.RECORDING).size() == 1
        && given.recordings.period() != null;
  }

  private static List<List<Given>> processes(List<Given> files) {
    List<List<Given>> processes = new ArrayList<>();
    for (Given file : files) {
      List<Given> same =
          processes.stream()
              .filter(
                  parts ->
                      parts.stream().allMatch(part -> period(part).takesTurnsWith(period(file))))
              .findFirst()
              .orElse(null);
      if (same == null) {
        processes.add(new ArrayList<>(List.of(file)));
      } else {
        same.add(file);
      }
    }
    return processes;
  }

  private static Recordings.Period period(Given file) {
    return Objects.requireNonNull(file.recordings.period());
  }
}
