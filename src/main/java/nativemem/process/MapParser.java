package nativemem.process;

import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Finds the memory maps in a text. Any line may have a log's prefix. */
final class MapParser {
  private static final Pattern SMAPS_HEADER =
      Pattern.compile(
          "(?<![0-9a-f])([0-9a-f]{8,16})-([0-9a-f]{8,16}) ([r-][w-][x-])[ps] [0-9a-f]+ [0-9a-f:]+ \\d+ ?(.*)");
  private static final Pattern SMAPS_RSS = Pattern.compile("\\bRss: ?(\\d{1,13}) kB");
  private static final Pattern PMAP_LINE =
      Pattern.compile(
          "(?<![0-9a-f])([0-9a-f]{16}) (\\d{1,13}) (\\d{1,13}) \\d+ ([r-][w-][x-])[sp-][R-]? ?(.*)");
  private static final Pattern PMAP_TOTAL = Pattern.compile("\\btotal kB \\d+ (\\d{1,13}) \\d+");
  private static final Pattern WITHOUT_RSS =
      Pattern.compile("(?<![0-9a-f])[0-9a-f]{12,16} (\\d+K |(\\d+ ){4})?[r-][w-][x-][sp-]");

  private static final int MAX_NAME_LENGTH = 255;

  /** Whether there were lines of a map that has no resident size for each mapping. */
  boolean sawSizesOnly;

  private final Consumer<MemoryMap> onStart;
  private final Consumer<Mapping> onMapping;
  private @Nullable MemoryMap open;
  private @Nullable Mapping header;
  private @Nullable Mapping last;
  private boolean strayFigures;

  /** {@code onMapping} also gets those without figures, such as {@code VM.info} lists. */
  MapParser(Consumer<MemoryMap> onStart, Consumer<Mapping> onMapping) {
    this.onStart = onStart;
    this.onMapping = onMapping;
  }

  /** Takes a line whose spaces are normalised. */
  void accept(String line) {
    if (line.contains(" kB") && !line.contains("total kB")) {
      Matcher rss = SMAPS_RSS.matcher(line);
      if (line.contains("Rss:") && rss.find()) {
        acceptRss(Long.parseLong(rss.group(1)) * 1024);
      }
    } else if (line.contains("VmFlags:")) {
      if (open != null && last != null && line.contains(" nr")) {
        open.add(last.asUnreserved());
      }
    } else if (line.contains("Address Kbytes RSS")) {
      // Sorting can put the heading anywhere.
      open = open != null && open.isShuffled && !open.addsUp() ? open : null;
    } else if (Strings.CS.containsAny(line, " r-", " rw", " --", " -w", "total kB")) {
      acceptMapping(line);
    }
  }

  private void acceptMapping(String line) {
    Matcher smaps = SMAPS_HEADER.matcher(line);
    Matcher pmap = PMAP_LINE.matcher(line);
    Matcher total = PMAP_TOTAL.matcher(line);
    if (smaps.find()) {
      long start = address(smaps.group(1));
      long size = address(smaps.group(2)) - start;
      if (open != null && header != null && !open.hasStack) {
        open.lacksLines = true;
      }
      last = null;
      sawSizesOnly = true;
      header =
          size > 0
              ? new Mapping(start, size, smaps.group(3), name(smaps.group(4)), 0, false)
              : null;
      if (header != null) {
        onMapping.accept(header);
      }
    } else if (pmap.find()) {
      long size = Long.parseLong(pmap.group(2)) * 1024;
      long resident = Long.parseLong(pmap.group(3)) * 1024;
      Mapping mapping =
          new Mapping(
              address(pmap.group(1)), size, pmap.group(4), name(pmap.group(5)), resident, false);
      onMapping.accept(mapping);
      add(mapping, open != null && open.mappings.containsKey(mapping.start()));
      if (open != null) {
        open.isPmap = true;
      }
    } else if (total.find()) {
      if (open != null) {
        open.statedTotal = Long.parseLong(total.group(1)) * 1024;
      }
    } else {
      sawSizesOnly |= WITHOUT_RSS.matcher(line).find();
    }
  }

  private void acceptRss(long resident) {
    Mapping named = header;
    header = null;
    if (named == null) {
      loseLine();
    } else if (!named.name().equals("[rollup]")) {
      last =
          new Mapping(named.start(), named.size(), named.access(), named.name(), resident, false);
      add(last, open != null && startsAgain(open, named.start()));
    }
  }

  private static boolean startsAgain(MemoryMap map, long address) {
    return Long.compareUnsigned(
            address, map.hasStack ? map.mappings.lastKey() : map.mappings.firstKey())
        <= 0;
  }

  private void add(Mapping mapping, boolean startsMap) {
    // No real mapping wraps around, or holds more than its size.
    if (Long.compareUnsigned(mapping.start(), mapping.end()) >= 0
        || mapping.resident() > mapping.size()) {
      last = null;
      loseLine();
      return;
    }
    if (open == null || startsMap) {
      open = new MemoryMap();
      open.lacksLines = strayFigures;
      strayFigures = false;
      onStart.accept(open);
    }
    open.add(mapping);
  }

  private void loseLine() {
    if (open != null && !open.hasStack) {
      open.lacksLines = true;
    } else {
      strayFigures = true;
    }
  }

  private static long address(String digits) {
    return Long.parseUnsignedLong(digits, 16);
  }

  private static String name(String written) {
    String name = Strings.CS.removeEnd(written, " (deleted)");
    if (name.startsWith("[")) {
      String label = StringUtils.deleteWhitespace(name);
      return label.startsWith("[anon") ? "" : label;
    }
    return name.endsWith("anon_hugepage")
        ? ""
        : StringUtils.left(name.substring(name.lastIndexOf('/') + 1), MAX_NAME_LENGTH);
  }
}
