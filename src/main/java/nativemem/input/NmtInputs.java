package nativemem.input;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import nativemem.jfr.Recordings;
import nativemem.jfr.Source;
import nativemem.nmt.RecordedSeries;
import nativemem.nmt.Snapshot;
import nativemem.nmt.TextParser;
import nativemem.process.ProcessText;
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

  private boolean besideSaved;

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
    nmt.besideSaved = inputs.saved() != null;
    InputException firstRefusal = null;
    List<ParsedText> found = new ArrayList<>();
    int reports = 0;
    for (InputFile text : inputs.files(Kind.TEXT)) {
      if (!text.named() && text.label().endsWith(".html") && !inputs.recordings().isEmpty()) {
        continue; // The page that `record` leaves beside its recording is megabytes of no use.
      }
      ParsedText parsed = ParsedText.of(text, inputs.process);
      if (!parsed.isOfUse()) {
        InputException refusal = new InputException(text.label(), parsed.whyUseless());
        if (text.named()) {
          throw refusal;
        }
        firstRefusal = Objects.requireNonNullElse(firstRefusal, refusal);
      } else {
        inputs.originals.add(text.source().path());
        found.add(parsed);
        reports += parsed.nmt().snapshots().size();
        if (reports > TextParser.MAX_REPORTS) {
          throw TextParser.tooMany(text.label());
        }
      }
    }
    for (ParsedText text :
        SeriesOrder.of(found.stream().filter(ParsedText::hasReports).toList(), nmt.warnings)) {
      nmt.add(text.label(), text.nmt().snapshots());
      text.nmt().warnings().forEach(nmt::addFault);
    }
    orderProcessTexts(found, inputs.process);
    if (nmt.snapshots.isEmpty()
        && !nmt.besideSaved
        && inputs.recordings().isEmpty()
        && inputs.process.histories().isEmpty()) {
      InputException refusal = inputs.process.whyNoHistory();
      if (refusal != null || firstRefusal != null) {
        throw Objects.requireNonNullElse(refusal, firstRefusal);
      }
    }
    return nmt;
  }

  /** Readings that state their times are sorted by them later, so only others can be in doubt. */
  private static void orderProcessTexts(List<ParsedText> found, ProcessTexts process) {
    // The names of one kind of text say nothing of those of another.
    Map<String, List<ParsedText>> byKind = new LinkedHashMap<>();
    for (ParsedText text : found) {
      if (text.describesProcess()) {
        byKind.computeIfAbsent(text.ofProcess().kind(), any -> new ArrayList<>()).add(text);
      }
    }
    List<ProcessText> ordered = new ArrayList<>();
    for (List<ParsedText> texts : byKind.values()) {
      boolean inDoubt = texts.stream().filter(text -> text.ofProcess().hasUntimedMap()).count() > 1;
      SeriesOrder.of(texts, inDoubt ? process.warnings() : new ArrayList<>())
          .forEach(text -> ordered.add(text.ofProcess()));
    }
    process.putInOrder(ordered);
  }

  public static boolean isNamedLikeText(String name) {
    return Strings.CI.endsWithAny(name, ".txt", ".out", ".log");
  }

  /** Takes the recordings' NMT and resident-size events, unless text has given better figures. */
  public void addEvents(Inputs inputs, Recordings recordings) throws IOException {
    SavedInput saved = inputs.saved();
    if (snapshots.isEmpty() && saved != null) {
      add(saved.name(), saved.content().nmt());
      warnings.addAll(saved.content().nmtWarnings());
    } else if (snapshots.isEmpty()) {
      String name = inputs.recordings().get(0).name();
      List<JvmMemorySample> samples = recordings.memorySamples();
      Map<String, String> names = namesByProcess(inputs.recordings(), samples);
      add(name, RecordedSeries.of(process -> names.getOrDefault(process, name), samples));
    }
  }

  /** Samples do not know their file, so the files of several processes are surveyed one by one. */
  private static Map<String, String> namesByProcess(
      List<Source> sources, List<JvmMemorySample> samples) throws IOException {
    Map<String, String> names = new HashMap<>();
    if (sources.size() > 1
        && samples.stream().map(JvmMemorySample::process).distinct().count() > 1) {
      for (Source source : sources) {
        for (JvmMemorySample sample :
            new Recordings(List.of(source), List.of(), bytes -> {}).memorySamples()) {
          names.putIfAbsent(sample.process(), source.name());
        }
      }
    }
    return names;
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
    return recordings.memorySamples().stream()
        .anyMatch(sample -> sample.kind() != JvmMemorySample.Kind.RESIDENT);
  }

  /** Whether there are NMT figures, and no profile that they could stand beside. */
  public boolean isAllThereIs(Recordings recordings) {
    return !besideSaved
        && !recordings.hasAllocations()
        && (!snapshots.isEmpty() || hasNmtEvents(recordings));
  }

  private void add(String label, List<Snapshot> found) throws InputException {
    for (Snapshot snapshot : found) {
      snapshots.add(snapshot);
      labels.add(label + snapshot.position());
    }
    if (snapshots.size() > TextParser.MAX_REPORTS) {
      throw TextParser.tooMany(label);
    }
  }

  private void addFault(Warning fault) {
    int files = faultCounts.merge(fault.code(), 1, Integer::sum);
    if (files <= MAX_FILES_NAMED) {
      warnings.add(fault);
    } else if (files == MAX_FILES_NAMED + 1) {
      String message = "This has the same fault. Any further files that have it are not listed.";
      warnings.add(new Warning(fault.code(), fault.source(), message, fault.blocksChecks()));
    }
  }
}
