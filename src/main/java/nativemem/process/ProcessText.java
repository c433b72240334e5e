package nativemem.process;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import nativemem.profile.InputException;
import nativemem.profile.ProcessHistory;
import nativemem.profile.ProcessHistory.Trait;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sightings in one text, which may be a whole log. A new one begins with whatever the
 * open one has already: a time, a map or the JVM's facts.
 */
public final class ProcessText {
  /** Over all texts: a day's readings of a process with several thousand threads. */
  private static final long MAX_MAPPINGS = 10_000_000;

  private static final int MAX_SIGHTINGS = 10_000;

  /** Longer than any line that is of use: a path has at most 4,096 bytes. */
  private static final int MAX_LINE_LENGTH = 5000;

  /** Without a limit, the first version of cgroups states a number near 2^63. */
  private static final Pattern LIMIT =
      Pattern.compile("memory[._](?:max|limit(?:_in_bytes)?)(?:: ?| )(\\d{1,15})( k)?(?![\\d.])");

  private static final Pattern METRIC =
      Pattern.compile(
          "\\b(" + ProcessHistory.DROPPED_MARK + "|mem_calltracestorage_kb) (\\d{1,15})$");
  private static final Pattern PID = Pattern.compile("\\d{1,10}:");
  private static final Pattern OTHER_ALLOCATOR = Pattern.compile("lib(je|tc|mi)malloc");

  final List<Sighting> sightings = new ArrayList<>();

  /** With those of the texts before it. */
  long mappings;

  private final String source;
  private final int earlierSightings;
  private final MapParser maps = new MapParser(this::startMap, this::acceptMapping);
  private final WrappedPaths lines = new WrappedPaths(this::acceptLine, MAX_LINE_LENGTH);
  private Sighting open;
  private boolean factsAreOpen;

  ProcessText(String source, long earlierMappings, int earlierSightings) {
    this.source = source;
    this.mappings = earlierMappings;
    this.earlierSightings = earlierSightings;
    this.open = new Sighting(source);
    sightings.add(open);
  }

  public void accept(String rawLine) throws InputException {
    // A JSON log holds a whole text in one string.
    if (rawLine.contains("\\n")
        && Strings.CS.containsAny(rawLine, "Rss:", "Kbytes", "Metaspace ")) {
      String text = rawLine.replace("\\r", "").replace("\\t", " ").replace("\\/", "/");
      for (String part : StringUtils.splitByWholeSeparator(text, "\\n")) {
        lines.accept(part);
      }
    } else {
      lines.accept(rawLine);
    }
    if (mappings > MAX_MAPPINGS || earlierSightings + sightings.size() > MAX_SIGHTINGS) {
      throw new InputException(
          source,
          "There are over 10,000 readings of the process, or over 10 million mappings. Give fewer, such as one for each hour.");
    }
  }

  void finish() {
    lines.flush();
    sightings.removeIf(
        each ->
            each.map == null
                && !each.hasFacts()
                && each.limit == null
                && each.droppedEvents == null);
  }

  /** The same for all texts that were collected in the same way. */
  public String kind() {
    MemoryMap map = sightings.get(0).map;
    return map == null ? "facts" : map.isPmap ? "pmap" : "smaps";
  }

  public boolean hasUntimedMap() {
    return sightings.stream().anyMatch(each -> each.map != null && each.epochNanos == null);
  }

  /** What to say of a text that is nearly what is needed; null if it is nothing of the kind. */
  public @Nullable String whyUseless() {
    return maps.sawSizesOnly
        ? "This memory map does not say what is resident in each mapping. "
            + ProcessTexts.SAVE_SMAPS
            + "."
        : null;
  }

  private void acceptLine(String rawLine) {
    // Most lines of smaps are figures of no use, and those of NMT are another reader's.
    if (rawLine.length() > MAX_LINE_LENGTH
        || (rawLine.endsWith(" kB") && !rawLine.contains("Rss:"))
        || rawLine.contains("committed=")) {
      return;
    }
    String line = StringUtils.normalizeSpace(rawLine.replace('\u00a0', ' '));
    maps.accept(line);
    if (PID.matcher(line).matches()) {
      factsAreOpen = false;
    } else if (line.contains("# JRE version:") || (!factsAreOpen && startsFacts(line))) {
      (open.hasFacts() ? begin() : open).facts = new JvmFacts();
      factsAreOpen = true;
    }
    if (factsAreOpen && open.facts != null) {
      open.facts.accept(line);
    }
    acceptAside(line);
  }

  /** For an excerpt, or {@code GC.heap_info}. */
  private static boolean startsFacts(String line) {
    return Strings.CS.containsAny(
        line,
        "S U M M A R Y",
        "Heap address:",
        "K, used ",
        "ZHeap used",
        "Shenandoah Heap",
        "Resident Set Size:");
  }

  private void acceptAside(String line) {
    Long time = line.length() <= 40 || line.contains("Time: ") ? timeIn(line) : null;
    if (time != null && line.contains("Time: ")) {
      open.epochNanos = open.epochNanos == null ? time : open.epochNanos;
    } else if (time != null) {
      (open.map != null || open.hasFacts() ? begin() : open).epochNanos = time;
    } else if (line.contains("memory")) {
      Matcher limit = LIMIT.matcher(line);
      if (limit.find()) {
        long bytes = Long.parseLong(limit.group(1)) * (limit.group(2) == null ? 1 : 1024);
        if (bytes > 0 && (open.limit == null || bytes < open.limit)) {
          open.limit = bytes;
        }
      }
    } else if (line.contains(ProcessHistory.HOOKED_MARK)) {
      open.traits.add(Trait.LATE_LIBRARIES_HOOKED);
    } else if (line.contains("LD_PRELOAD=libstdc++")) {
      open.traits.add(Trait.NEW_CALLS_MALLOC);
    } else if (line.contains("_total ") || line.contains("_kb ")) {
      acceptMetric(METRIC.matcher(line));
    }
  }

  private static @Nullable Long timeIn(String line) {
    return StringUtils.countMatches(line, ':') >= 2 ? Times.epochNanos(line) : null;
  }

  private void acceptMetric(Matcher metric) {
    if (!metric.find()) {
      return;
    }
    long value = Long.parseLong(metric.group(2));
    if (metric.group(1).equals(ProcessHistory.DROPPED_MARK)) {
      open.droppedEvents = value;
    } else {
      open.profilerBytes = value * 1024;
    }
  }

  private void startMap(MemoryMap map) {
    (open.map != null ? begin() : open).map = map;
    factsAreOpen = false;
  }

  private void acceptMapping(Mapping mapping) {
    mappings++;
    if (open.fingerprint == 0 && mapping.name().equals("libjvm.so")) {
      open.fingerprint = mapping.start();
    } else if (mapping.name().contains("malloc")
        && OTHER_ALLOCATOR.matcher(mapping.name()).find()) {
      open.traits.add(Trait.OTHER_ALLOCATOR);
    }
  }

  private Sighting begin() {
    open = new Sighting(source);
    sightings.add(open);
    factsAreOpen = false;
    return open;
  }
}
