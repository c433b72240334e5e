package nativemem.compare.nmt;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.nmt.Figure;
import nativemem.nmt.Snapshot;
import nativemem.profile.Warning;

/** Picks the snapshots that show growth over time: whole reports, of one process. */
final class SeriesChoice {
  private SeriesChoice() {}

  /** Takes two or more snapshots, and returns two or more. */
  static List<Snapshot> of(List<Snapshot> read, List<Warning> warnings) {
    Map<String, List<Snapshot>> byProcess = byProcess(read);
    List<Snapshot> chosen = null;
    for (List<Snapshot> own : byProcess.values()) {
      List<Snapshot> series = wholeIfEnough(own);
      if (series.size() > 1 && (chosen == null || growth(series) > growth(chosen))) {
        chosen = series;
      }
    }
    if (byProcess.size() > 1) {
      warnings.add(
          Warning.note(
              "nmt-separate-runs",
              null,
              "The reports come from "
                  + byProcess.size()
                  + " processes"
                  + (chosen == null
                      ? ", so a change is not growth over time."
                      : ". This follows the one that grew most.")
                  + " To compare runs, use `nativemem-report diff`."));
    }
    return chosen == null ? wholeIfEnough(read) : chosen;
  }

  /** A report that does not name its process goes with the one before it, or else the next. */
  private static Map<String, List<Snapshot>> byProcess(List<Snapshot> read) {
    Map<String, List<Snapshot>> byProcess = new LinkedHashMap<>();
    String process =
        read.stream().map(Snapshot::process).filter(Objects::nonNull).findFirst().orElse("");
    for (Snapshot snapshot : read) {
      process = Objects.requireNonNullElse(snapshot.process(), process);
      byProcess.computeIfAbsent(process, key -> new ArrayList<>()).add(snapshot);
    }
    return byProcess;
  }

  private static List<Snapshot> wholeIfEnough(List<Snapshot> snapshots) {
    List<Snapshot> whole = snapshots.stream().filter(Snapshot::complete).toList();
    return whole.size() < 2 ? snapshots : whole;
  }

  private static long growth(List<Snapshot> series) {
    Figure figure =
        series.get(0).total().has(Figure.COMMITTED) ? Figure.COMMITTED : Figure.RESIDENT;
    return series.get(series.size() - 1).total().sum(figure) - series.get(0).total().sum(figure);
  }
}
