package nativemem.nmt;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import nativemem.profile.InputException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Finds every NMT report in a text, which may be a whole log, in one pass. */
public final class TextParser {
  public static final int MAX_REPORTS = 100_000;

  /** Other output may be mixed into a report, but after this much of it the report is over. */
  private static final int MAX_FOREIGN_LINES = 1000;

  private final String source;
  private final List<ReportText> reports = new ArrayList<>();
  private final Map<String, String> names = new HashMap<>();
  private @Nullable ReportText open;
  private int foreignLines;
  private String whyNone = Refusals.NOT_NMT;

  // What precedes a report's first figures.
  private @Nullable String process;
  private boolean headed;
  private boolean statesOmissions;

  private TextParser(String source) {
    this.source = source;
  }

  /** Reads the whole text. Its snapshots and warnings are named after {@code source}. */
  public static Readings parse(String source, Reader text) throws IOException {
    return parse(source, text, line -> {});
  }

  /** Also hands each line to another reader, so that a long log is read only once. */
  public static Readings parse(String source, Reader text, Consumer<String> other)
      throws IOException {
    TextParser parser = new TextParser(source);
    Lines lines = new Lines(text);
    for (String line = lines.next(); line != null; line = lines.next()) {
      parser.acceptLogLine(line);
      other.accept(line);
    }
    other.accept(lines.rest());
    parser.acceptLast(lines.rest().strip());
    return Snapshots.of(
        source,
        parser.reports,
        parser.headed,
        parser.headed ? Refusals.NO_FIGURES : parser.whyNone);
  }

  private void acceptLogLine(String line) throws InputException {
    // A JSON log holds a whole report in one string.
    if (line.contains("\\n") && line.contains("reserved=")) {
      for (String part : StringUtils.splitByWholeSeparator(line.replace("\\r", ""), "\\n")) {
        accept(part);
      }
    } else {
      accept(line);
    }
  }

  /** Text that has no line break may have been cut in the middle of a number. */
  private void acceptLast(String line) throws InputException {
    boolean closed = line.endsWith(")") || line.contains("\\n");
    boolean hasFigures = Strings.CS.containsAny(line, "reserved=", "malloc", "mmap:");
    if (!closed && line.contains(ReportText.TOTAL)) {
      headed = true;
    } else if (!closed
        && open != null
        && foreignLines == 0
        && (hasFigures || Strings.CS.startsWithAny(line, "- ", "(", "[0"))) {
      open.broken = true;
    } else if (closed || !hasFigures) {
      acceptLogLine(line);
    }
  }

  private void accept(String rawLine) throws InputException {
    String line = rawLine.replace('\u00a0', ' ').replace('\t', ' ').strip();
    if (line.isEmpty()) {
      return;
    }
    if (isTotal(line)) {
      start(line);
    } else if (line.contains("Native Memory Tracking:")) {
      open = null;
      headed = true;
      statesOmissions = false;
    } else if (line.endsWith(":")
        && line.length() <= 11
        && StringUtils.isNumeric(StringUtils.chop(line))) {
      process = StringUtils.chop(line);
    } else if (open == null ? ReportText.isDashedCategory(line) : open.repeatsCategory(line)) {
      start(line).accept(line);
    } else if (open != null && open.accept(line)) {
      foreignLines = 0;
    } else {
      acceptForeign(line);
    }
  }

  private static boolean isTotal(String line) {
    int start = line.indexOf(ReportText.TOTAL);
    return start >= 0
        && FigureLine.isDigit(line, start + ReportText.TOTAL.length())
        && line.indexOf("committed=", start) > 0;
  }

  private ReportText start(String line) throws InputException {
    if (reports.size() == MAX_REPORTS) {
      throw tooMany(source);
    }
    ReportText report = new ReportText(line, process, names);
    report.statesOmissions = statesOmissions;
    reports.add(report);
    open = report;
    process = null;
    headed = false;
    statesOmissions = false;
    foreignLines = 0;
    return report;
  }

  public static InputException tooMany(String source) {
    return new InputException(
        source, "There are over 100,000 NMT reports. Give fewer, such as one for each hour.");
  }

  private void acceptForeign(String line) {
    if (++foreignLines > MAX_FOREIGN_LINES) {
      open = null;
    }
    statesOmissions |= headed && line.contains("(Omitting categories");
    String refusal = reports.isEmpty() ? Refusals.explain(line) : null;
    if (refusal != null) {
      whyNone = refusal;
      headed = false;
    }
  }
}
