package nativemem.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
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

  /** The files of one process, and the code that it ran. */
  private record Recorded(List<Given> files, EntryPoints code) {}

  private RunGrouping() {}

  /** The arguments of each run. */
  static List<List<Given>> runs(List<Given> side) throws IOException {
    if (side.size() == 1 || !side.stream().allMatch(RunGrouping::isOneFile)) {
      return side.stream().map(List::of).toList();
    }
    List<Recorded> processes = new ArrayList<>();
    for (List<Given> files : group(side, RunGrouping::takesTurnsWithAll)) {
      Given largest = files.get(0);
      for (Given file : files) {
        largest = file.inputs.recordedBytes() > largest.inputs.recordedBytes() ? file : largest;
      }
      processes.add(new Recorded(files, new EntryPoints(largest.recordings.stacks(methods -> {}))));
    }
    List<List<Recorded>> bySameCode =
        group(processes, (process, alike) -> alike.get(0).code.areLike(process.code));
    // There are repeats only if every part is repeated as often.
    int repeats = bySameCode.get(0).size();
    if (bySameCode.stream().anyMatch(alike -> alike.size() != repeats)) {
      return List.of(side);
    }
    return IntStream.range(0, repeats)
        .mapToObj(
            run -> bySameCode.stream().flatMap(alike -> alike.get(run).files.stream()).toList())
        .toList();
  }

  /** Parts are opened again together, which a pipe does not allow. */
  private static boolean isOneFile(Given given) {
    return Files.isRegularFile(Path.of(given.argument))
        && given.inputs.files(Kind.RECORDING).size() == 1
        && given.recordings.period() != null;
  }

  /** Puts each item into the first group that it fits, or else into a new one. */
  private static <T> List<List<T>> group(List<T> items, BiPredicate<T, List<T>> fits) {
    List<List<T>> groups = new ArrayList<>();
    for (T item : items) {
      groups.stream()
          .filter(group -> fits.test(item, group))
          .findFirst()
          .ifPresentOrElse(
              group -> group.add(item), () -> groups.add(new ArrayList<>(List.of(item))));
    }
    return groups;
  }

  private static boolean takesTurnsWithAll(Given file, List<Given> parts) {
    return parts.stream().allMatch(part -> period(part).takesTurnsWith(period(file)));
  }

  private static Recordings.Period period(Given file) {
    return Objects.requireNonNull(file.recordings.period());
  }
}
