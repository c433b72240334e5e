package nativemem.nmt;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;

/** The call sites of one report, as their lines arrive: a few frames, and then their figures. */
final class SiteText {
  private static final int MAX_SITES = 200_000;
  static final int MAX_FRAMES = 32;
  private static final int MAX_SYMBOL_LENGTH = 300;

  final List<CallSite> list = new ArrayList<>();

  /** Whether a heading showed this to be a detail report. NMT's diffs have no such heading. */
  boolean announced;

  /** Whether sites may come with no heading, as they do in a diff or an excerpt. */
  boolean expected;

  /** Whether any site came with a change. */
  boolean showsChange;

  /** Whether the line that follows the last site arrived. */
  boolean closed;

  /** Whether the last line was a frame, whose figures must still follow. */
  boolean midSite;

  private final Map<String, String> names;
  private final List<String> frames = new ArrayList<>();
  private boolean inMemoryMap;

  /** The names are shared by all reports of a file, which repeat them. */
  SiteText(Map<String, String> names) {
    this.names = names;
  }

  String shared(String name) {
    return Objects.requireNonNullElse(names.putIfAbsent(name, name), name);
  }

  boolean isFull() {
    return list.size() == MAX_SITES;
  }

  /** Returns whether the line was about sites. */
  boolean accept(String line, Scale scale) {
    midSite = false;
    int address = line.indexOf("[0x");
    expected |= address >= 0 && line.indexOf("+0x", address) > 0;
    if (address >= 0 && (inMemoryMap || ((announced || expected) && acceptFrame(line, address)))) {
      return true;
    }
    boolean details = inMemoryMap ? line.contains("Details:") : line.equals("Details:");
    if (details || line.contains("Virtual memory map:")) {
      announced = true;
      inMemoryMap = !details;
      return true;
    }
    if (line.contains("call sites weighting less than")) {
      closed = true;
      return true;
    }
    // A site whose stack could not be walked has no frames.
    boolean frameless = line.startsWith("(") && (announced || !list.isEmpty());
    return (frameless || !frames.isEmpty()) && acceptFigures(line, scale);
  }

  private boolean acceptFrame(String line, int start) {
    int end = hexEnd(line, start);
    // A thread dump in the same log ends its lines with such an address too.
    if (!line.startsWith("]", end) || line.lastIndexOf(" nid=", start) >= 0) {
      return false;
    }
    if (frames.size() < MAX_FRAMES) {
      frames.add(shared(StringUtils.abbreviate(frameName(line, start, end), MAX_SYMBOL_LENGTH)));
    }
    midSite = true;
    return true;
  }

  /** Takes nothing past the offset, which may be a source path or the log's own suffix. */
  private static String frameName(String line, int start, int end) {
    int offset = line.indexOf("+0x", end);
    if (offset < 0) {
      return line.substring(start + 1, end);
    }
    String symbol = line.substring(end + 1, offset).strip();
    if (!symbol.startsWith("in ")) {
      return symbol;
    }
    // Without a symbol, the offset into the library is all that tells two frames apart.
    return symbol.substring(StringUtils.lastIndexOfAny(symbol, " ", "/", "\\") + 1)
        + line.substring(offset, hexEnd(line, offset));
  }

  /** Where the number ends that follows the {@code [0x} or {@code +0x} at this position. */
  private static int hexEnd(String line, int start) {
    int end = start + "[0x".length();
    while (end < line.length() && HexFormat.isHexDigit(line.charAt(end))) {
      end++;
    }
    return end;
  }

  private boolean acceptFigures(String line, Scale scale) {
    if (!holdsFigures(line)) {
      return false;
    }
    int mmap = mmapStart(line);
    String text = line.substring(mmap >= 0 ? mmap : mallocStart(line));
    showsChange |= FigureLine.showsChange(text);
    FigureLine numbers = new FigureLine(text, scale);
    Figures figures = new Figures();
    if (mmap >= 0) {
      numbers.readPair(Figure.RESERVED, Figure.COMMITTED, figures);
    } else {
      numbers.readMalloc(text.startsWith("(malloc=") ? "=" : "(", figures);
    }
    if (!isFull()) {
      list.add(
          new CallSite(
              mmap < 0,
              shared(StringUtils.abbreviate(numbers.tag, MAX_SYMBOL_LENGTH)),
              List.copyOf(frames),
              figures));
    }
    frames.clear();
    return true;
  }

  static boolean holdsFigures(String line) {
    int start = Math.max(mmapStart(line), mallocStart(line));
    return start >= 0 && line.indexOf(')', start) > 0;
  }

  private static int mmapStart(String line) {
    return Math.max(line.indexOf("(reserved="), line.indexOf("(mmap: reserved="));
  }

  /** Diffs print a thread's blocks with no key at all, as in {@code (45KB +27KB #33 +20)}. */
  private static int mallocStart(String line) {
    int keyed = line.indexOf("(malloc=");
    int bare = line.lastIndexOf('(');
    return keyed < 0
            && bare >= 0
            && FigureLine.isDigit(line, bare + 1)
            && FigureLine.showsChange(line.substring(bare))
        ? bare
        : keyed;
  }
}
