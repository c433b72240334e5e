package nativemem.process;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import nativemem.profile.InputException;
import nativemem.profile.ProcessHistory;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/** Gathers {@code smaps}, {@code pmap -x}, {@code VM.info} and {@code hs_err} from any texts. */
public final class ProcessTexts {
  static final String SAVE_SMAPS = "Save `/proc/PID/smaps`, or the output of `pmap -x PID`";

  private final List<Sighting> sightings = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private long mappings;
  private @Nullable List<ProcessHistory> histories;

  public ProcessText open(String source) {
    return new ProcessText(source, mappings, sightings.size());
  }

  /** Ends the text, and says whether it held anything of use. */
  public boolean finish(ProcessText text) {
    text.finish();
    mappings = text.mappings;
    return sightings.addAll(text.sightings);
  }

  /** Takes the finished texts in time order, which counts if they state no times. */
  public void putInOrder(List<ProcessText> texts) {
    sightings.clear();
    texts.forEach(text -> sightings.addAll(text.sightings));
  }

  /** What was wrong with the {@link #histories}. */
  public List<Warning> warnings() {
    return warnings;
  }

  /** For texts that held something, but from which no history comes. */
  public @Nullable InputException whyNoHistory() {
    return sightings.isEmpty()
        ? null
        : new InputException(
            sightings.get(0).source,
            "This does not say how much of the process is resident. "
                + SAVE_SMAPS
                + ", and give both.");
  }

  /** One for each process. No text may be added after this. */
  public List<ProcessHistory> histories() {
    if (histories == null) {
      histories = sortIntoProcesses();
    }
    return histories;
  }

  private List<ProcessHistory> sortIntoProcesses() {
    Map<Long, List<Sighting>> byProcess = new LinkedHashMap<>();
    List<Sighting> unplaced = new ArrayList<>();
    for (Sighting sighting : withoutCutMaps()) {
      if (sighting.fingerprint == 0) {
        unplaced.add(sighting);
      } else {
        byProcess.computeIfAbsent(sighting.fingerprint, any -> new ArrayList<>()).add(sighting);
      }
    }
    if (byProcess.size() == 1) {
      byProcess.values().forEach(only -> only.addAll(unplaced));
    } else {
      byProcess.put(0L, unplaced);
    }
    List<ProcessHistory> found = new ArrayList<>();
    for (List<Sighting> ofOne : byProcess.values()) {
      ProcessHistory history = SightedProcess.historyOf(ofOne);
      if (history != null) {
        found.add(history);
      }
    }
    return found;
  }

  /** Beside whole maps, a cut one would read as a process that shrank and grew again. */
  private List<Sighting> withoutCutMaps() {
    List<Sighting> cut =
        sightings.stream().filter(each -> each.map != null && !each.map.isWhole()).toList();
    if (cut.isEmpty()) {
      return sightings;
    }
    List<Sighting> rest = new ArrayList<>(sightings);
    rest.removeAll(cut);
    boolean othersRemain = rest.stream().anyMatch(each -> each.resident() > 0);
    if (!othersRemain) {
      rest.add(cut.get(cut.size() - 1));
    }
    String consequence =
        othersRemain
            ? "so it was left out. "
            : "so RSS and its parts are too low, and growth is unknown. ";
    warnings.add(
        new Warning(
            "map-cut-off",
            cut.get(0).source,
            "A memory map is cut off or missing lines, " + consequence + SAVE_SMAPS + ", whole.",
            !othersRemain));
    return rest;
  }
}
