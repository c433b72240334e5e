package nativemem.process;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import nativemem.profile.ProcessHistory;
import nativemem.profile.ProcessHistory.Trait;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sightings in one text, which may be a whole log. A new one begins with whatever the
 * open one has already: a time, a map or the JVM's facts.
 */
final class ProcessText {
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
  long mappings;

  private final String source;
  private final MapParser maps = new MapParser(this::startMap, this::acceptMapping);
  private final WrappedPaths lines = new WrappedPaths(this::acceptLine, MAX_LINE_LENGTH);
  private Sighting open;
  private boolean factsAreOpen;

  ProcessText(String source) {
    this.source = source;
    this.open = new Sighting(source);
    sightings.add(open);
  }

  boolean sawSizesOnly() {
    return maps.sawSizesOnly;
  }

  void accept(String rawLine) {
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
  }

  void finish() {
    lines.flush();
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
        open.limit =
            bytes == 0 || (open.limit != null && open.limit < bytes)
                ? open.limit
                : Long.valueOf(bytes);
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
