package nativemem.input;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.jfr.Recordings;
import nativemem.jfr.Source;
import nativemem.nmt.Readings;
import nativemem.nmt.RecordedSeries;
import nativemem.nmt.Snapshot;
import nativemem.nmt.TextParser;
import nativemem.process.ProcessTexts;
import nativemem.profile.InputException;
import nativemem.profile.JvmMemorySample;
import nativemem.profile.Warning;
import org.apache.commons.lang3.Strings;

/**
 * The NMT snapshots in some inputs: those of the texts, or else those of the recordings' events.
 */
public final class NmtInputs {
  /** For each kind of fault, so that a folder of damaged reports does not bury the figures. */
  private static final int MAX_FILES_NAMED = 5;

  public final List<Snapshot> snapshots = new ArrayList<>();

  /** For each snapshot, its input as the user typed it. Reports never print these. */
  public final List<String> labels = new ArrayList<>();

  public final List<Warning> warnings = new ArrayList<>();

  private final Map<String, Integer> faultCounts = new HashMap<>();

  private NmtInputs() {}

  /** Reads the texts as a series. Those merely found in a folder or archive may be anything. */
  public static NmtInputs readSeries(Inputs inputs) throws IOException {
    for (Source recording : inputs.recordings()) {
      // An empty file passes for a recording, but under this name it is what a failed jcmd leaves.
      if (isNamedLikeText(recording.name()) && Files.size(recording.path()) == 0) {
        throw new InputException(
            recording.name(),
            "The file is empty. Save the output of `jcmd PID VM.native_memory summary` again.");
      }
    }
    NmtInputs nmt = new NmtInputs();
    InputException firstRefusal = null;
    for (InputFile text : NmtOrder.of(inputs.files(Kind.TEXT))) {
      Readings readings;
      ProcessTexts.Text ofProcess = inputs.process.open(text.source().name());
      try (BufferedReader reader = TextFiles.open(text.source().path())) {
        readings = TextParser.parse(text.source().name(), reader, ofProcess);
      } catch (UncheckedIOException e) {
        throw Objects.requireNonNull(e.getCause());
      }
      if (!ofProcess.finish() && readings.snapshots().isEmpty()) {
        InputException refusal =
            new InputException(
                text.label(),
                Objects.requireNonNullElse(ofProcess.whyUseless(), readings.whyNone()));
        if (text.named()) {
          throw refusal;
        }
        firstRefusal = Objects.requireNonNullElse(firstRefusal, refusal);
      } else {
        inputs.originals.add(text.source().path());
        nmt.add(text.label(), readings.snapshots(), readings.warnings());
      }
    }
    if (nmt.snapshots.isEmpty()
        && inputs.recordings().isEmpty()
        && inputs.process.histories().isEmpty()) {
      InputException refusal = inputs.process.whyNoHistory();
      if (refusal != null || firstRefusal != null) {
        throw Objects.requireNonNullElse(refusal, firstRefusal);
      }
    }
    return nmt;
  }

  public static boolean isNamedLikeText(String name) {
    return Strings.CI.endsWithAny(name, ".txt", ".out", ".log");
  }

  /** Takes the recordings' NMT and resident-size events, unless text has given better figures. */
  public void addEvents(Inputs inputs, Recordings recordings) throws InputException {
    if (snapshots.isEmpty()) {
      String name = inputs.recordings().get(0).name();
      add(name, RecordedSeries.of(name, recordings.memorySamples()), List.of());
    }
  }

  /** For inputs that must give NMT figures by themselves, as there is no profile to report on. */
  public NmtInputs alone(Inputs inputs, Recordings recordings) throws IOException {
    warnings.addAll(recordings.damage());
    if (inputs.recordings().isEmpty()) {
      return this;
    }
    boolean hasText = !snapshots.isEmpty();
    addEvents(inputs, recordings);
    Source first = inputs.recordings().get(0);
    if (hasText) {
      warnings.add(
          Warning.note(
              "recording-not-used",
              first.name(),
              "The NMT figures come from the text reports. This recording adds nothing to them."));
    } else if (!hasNmtEvents(recordings)) {
      throw new InputException(
          first.name(),
          "The recording has no NMT events. Record on JDK 21 or later with `-XX:NativeMemoryTracking=summary`, or give `jcmd` reports.");
    }
    return this;
  }

  private static boolean hasNmtEvents(Recordings recordings) {
    for (JvmMemorySample sample : recordings.memorySamples()) {
      if (sample.kind() != JvmMemorySample.Kind.RESIDENT) {
        return true;
      }
    }
    return false;
  }

  /** Whether there are NMT figures, and no profile that they could stand beside. */
  public boolean isAllThereIs(Recordings recordings) {
    return !recordings.hasAllocations() && (!snapshots.isEmpty() || hasNmtEvents(recordings));
  }

  private void add(String label, List<Snapshot> found, List<Warning> faults) throws InputException {
    for (Snapshot snapshot : found) {
      snapshots.add(snapshot);
      labels.add(label + snapshot.position());
    }
    for (Warning fault : faults) {
      int files = faultCounts.merge(fault.code(), 1, Integer::sum);
      if (files <= MAX_FILES_NAMED) {
        warnings.add(fault);
      } else if (files == MAX_FILES_NAMED + 1) {
        warnings.add(
            new Warning(
                fault.code(),
                fault.source(),
                "This has the same fault. Any further files that have it are not listed.",
                fault.blocksChecks()));
      }
    }
    if (snapshots.size() > TextParser.MAX_REPORTS) {
      throw TextParser.tooMany(label);
    }
  }
}
