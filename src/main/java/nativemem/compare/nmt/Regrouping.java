package nativemem.compare.nmt;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import nativemem.nmt.Figure;
import nativemem.nmt.Figures;
import nativemem.nmt.Scale;
import nativemem.nmt.Snapshot;
import nativemem.profile.Warning;

/** Makes snapshots of different JDKs comparable, where memory has moved between categories. */
final class Regrouping {
  private final Map<String, String> moves = new LinkedHashMap<>();

  Regrouping(List<Snapshot> snapshots) {
    Set<String> names = new HashSet<>();
    boolean metaspaceInClass = false;
    boolean buffersInInternal = false;
    for (Snapshot snapshot : snapshots) {
      names.addAll(snapshot.categories().keySet());
      Figures total = snapshot.total();
      Set<String> own = snapshot.categories().keySet();
      if (snapshot.complete() && snapshot.scale() != Scale.GB && own.contains("Class")) {
        metaspaceInClass |= !own.contains("Metaspace");
        // JDK 8, the last without Other, is also the last that does not count instance classes.
        buffersInInternal |=
            total.has(Figure.CLASSES)
                && !total.has(Figure.INSTANCE_CLASSES)
                && !own.contains("Other");
      }
    }
    if (metaspaceInClass && names.contains("Metaspace")) {
      moves.put("Metaspace", "Class");
    }
    if (buffersInInternal && names.contains("Other")) {
      moves.put("Other", "Internal");
    }
    if (names.contains("Synchronizer") && names.contains("Synchronization")) {
      moves.put("Synchronizer", "Synchronization");
    }
  }

  List<Snapshot> apply(List<Snapshot> snapshots) {
    if (moves.isEmpty()) {
      return snapshots;
    }
    List<Snapshot> regrouped = new ArrayList<>();
    for (Snapshot snapshot : snapshots) {
      Map<String, Figures> categories = new LinkedHashMap<>();
      snapshot
          .categories()
          .forEach(
              (name, figures) ->
                  categories.merge(moves.getOrDefault(name, name), figures, Figures::plus));
      regrouped.add(snapshot.withCategories(categories));
    }
    return regrouped;
  }

  void warn(List<Warning> warnings) {
    if (!moves.isEmpty()) {
      String moved =
          moves.entrySet().stream()
              .map(move -> "`" + move.getKey() + "` as `" + move.getValue() + "`")
              .collect(Collectors.joining(", "));
      warnings.add(
          Warning.note(
              "nmt-different-jdks",
              null,
              "The reports come from JDKs that divide memory differently. To compare them, this counts "
                  + moved
                  + "."));
    }
  }
}
