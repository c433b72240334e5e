package nativemem.nmt;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The lines of one report, as they arrive. Each is known by its content, whatever precedes it. */
final class ReportText {
  static final String TOTAL = "Total: reserved=";
  static final String CATEGORY = " (reserved=";

  private static final List<String> PARTS =
      List.of(
          "(malloc=",
          "(mmap:",
          "(arena=",
          "(stack:",
          "(tracking overhead=",
          "(thread #",
          "(threads #",
          "(classes #",
          "( instance classes #");

  private static final int MAX_CATEGORIES = 200;
  private static final int MAX_NAME_LENGTH = 80;

  final Figures total = new Figures();
  final Map<String, Figures> categories = new LinkedHashMap<>();
  final SiteText sites;
  final Scale scale;
  final @Nullable String process;

  /** Whether any figure so far came with a change, as in NMT's own diff output. */
  boolean isDiff;

  /** The category whose lines are arriving, and so in the end the last. */
  @Nullable Figures category;

  /** Whether a line was cut or lost, or there were more entries than any JVM prints. */
  boolean broken;

  /** Whether the JDK says what it leaves out, as it then does after the sites too. */
  boolean statesOmissions;

  /** What the log puts before each line. A line with more words before it is the application's. */
  private final int prefixWords;

  private boolean dashed;

  /** Starts from the Total line or, if that was lost, from the first category's or site's. */
  ReportText(String firstLine, @Nullable String process, Map<String, String> names) {
    int start = firstLine.indexOf(TOTAL);
    this.process = process;
    this.scale = FigureLine.scaleOf(firstLine);
    this.sites = new SiteText(names);
    this.prefixWords = wordsBefore(firstLine, start >= 0 ? start : headingStart(firstLine));
    if (start >= 0) {
      figures(firstLine.substring(start)).readPair(Figure.RESERVED, Figure.COMMITTED, total);
    }
  }

  private static int wordsBefore(String line, int position) {
    return position <= 0 ? 0 : StringUtils.split(line.substring(0, position)).length;
  }

  /** Whether the line could begin a report that has lost its first lines. */
  static boolean canBeginExcerpt(String line) {
    return headingStart(line) >= 0;
  }

  /**
   * Where a category's dash, or else its name, begins; -1 if the line is no category's heading.
   * With no report to go by, only a dash that starts the line or a name that we know makes it one.
   */
  private static int headingStart(String line) {
    int figures = line.indexOf(CATEGORY);
    if (figures <= 0 || line.indexOf("committed=", figures) < 0) {
      return -1;
    }
    for (int at = Math.max(0, figures - MAX_NAME_LENGTH); at < figures; at++) {
      if ((at == 0 || !Character.isLetter(line.charAt(at - 1)))
          && Categories.isKnown(StringUtils.stripEnd(line.substring(at, figures), "*"))) {
        int dash = line.lastIndexOf("- ", figures);
        return dash >= 0 && dash >= at - "- **".length() ? dash : at;
      }
    }
    return line.startsWith("- ") ? 0 : -1;
  }

  /** Whether the line names a category again, and so belongs to another report. */
  boolean repeatsCategory(String line) {
    return canBeginExcerpt(line)
        && categories.containsKey(categoryName(line, line.indexOf(CATEGORY)));
  }

  /** Returns whether the line was part of the report. */
  boolean accept(String line) {
    sites.expected |= isDiff;
    if (sites.accept(line, scale)) {
      isDiff |= sites.showsChange;
      return true;
    }
    if (sites.announced || !sites.list.isEmpty()) {
      return acceptResident(line);
    }
    int figures = line.indexOf(CATEGORY);
    if (figures >= 0 && line.indexOf("committed=", figures) > 0) {
      return startCategory(line, figures);
    }
    return acceptResident(line)
        || (category == null ? acceptTotal(line) : acceptPart(line, category));
  }

  private boolean startCategory(String line, int figures) {
    String name = categoryName(line, figures);
    if (name.isEmpty() || name.length() > MAX_NAME_LENGTH || categories.containsKey(name)) {
      return false;
    }
    category = new Figures();
    if (line.indexOf(')', figures) < 0 || categories.size() == MAX_CATEGORIES) {
      broken = true;
    } else {
      dashed |= line.lastIndexOf("- ", figures) >= 0;
      categories.put(sites.shared(name), category);
      figures(line.substring(figures)).readPair(Figure.RESERVED, Figure.COMMITTED, category);
    }
    return true;
  }

  /** The name follows NMT's dash or, where a paste has lost the dashes, the log's prefix. */
  private String categoryName(String line, int end) {
    int dash = line.lastIndexOf("- ", end);
    if (dash >= 0) {
      return wordsBefore(line, dash) > prefixWords
          ? ""
          : StringUtils.strip(line.substring(dash + 1, end), "* ");
    }
    String[] words = StringUtils.split(line.substring(0, end));
    String name = StringUtils.join(words, ' ', Math.min(prefixWords, words.length), words.length);
    // A name too long for its column touches the dash. Any other unknown one is the application's.
    String bare = StringUtils.strip(name, "-*\\ ");
    return dashed && !name.startsWith("-") && !Categories.isKnown(bare) ? "" : bare;
  }

  private boolean acceptTotal(String line) {
    int malloc = Math.max(line.indexOf("malloc: "), line.indexOf("malloc="));
    if (malloc >= 0) {
      figures(line.substring(malloc))
          .readMalloc(line.substring(malloc, malloc + "malloc=".length()), total);
      return true;
    }
    int mmap = line.indexOf("mmap: ");
    if (mmap >= 0) {
      figures(line.substring(mmap)).readPair(Figure.MMAP_RESERVED, Figure.MMAP_COMMITTED, total);
    }
    return mmap >= 0;
  }

  private boolean acceptResident(String line) {
    String key = "Resident Set Size:";
    if (!line.contains(key)) {
      return false;
    }
    new FigureLine(line, Scale.B).read(key, Figure.RESIDENT, total);
    return true;
  }

  private boolean acceptPart(String line, Figures into) {
    for (String part : PARTS) {
      int open = line.indexOf(part);
      if (open >= 0) {
        boolean ours = line.indexOf(')', open) > 0 && wordsBefore(line, open) <= prefixWords;
        if (ours) {
          Figures read = new Figures();
          readPart(part, figures(line.substring(open)), read);
          // A second such line, or one too large, belongs to a category whose heading is lost.
          broken |= Completeness.overfills(into, read, scale) || !into.adopt(read);
        }
        return ours;
      }
    }
    return false;
  }

  private static void readPart(String part, FigureLine line, Figures into) {
    switch (part) {
      case "(malloc=" -> line.readMalloc(part, into);
      case "(arena=" ->
          line.read(part, Figure.ARENA, into)
              .read("#", Figure.ARENAS, into)
              .readPeak(Figure.ARENA_PEAK, Figure.ARENA, into);
      case "(mmap:" ->
          line.readPair(Figure.MMAP_RESERVED, Figure.MMAP_COMMITTED, into)
              .readPeak(Figure.MMAP_PEAK, Figure.MMAP_COMMITTED, into);
      case "(stack:" ->
          line.readPair(Figure.STACK_RESERVED, Figure.STACK_COMMITTED, into)
              .readPeak(Figure.STACK_PEAK, Figure.STACK_COMMITTED, into);
      case "(tracking overhead=" -> line.read(part, Figure.TRACKING_OVERHEAD, into);
      case "(thread #", "(threads #" -> line.read(part, Figure.THREADS, into);
      case "(classes #" -> line.read(part, Figure.CLASSES, into);
      default -> line.read(part, Figure.INSTANCE_CLASSES, into);
    }
  }

  private FigureLine figures(String text) {
    isDiff |= FigureLine.showsChange(text);
    return new FigureLine(text, scale);
  }
}
