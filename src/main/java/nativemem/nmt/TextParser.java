package nativemem.nmt;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import nativemem.profile.InputException;
import nativemem.profile.Warning;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Finds every NMT report in a text, which may be a whole log, in one pass. */
public final class TextParser {
  public static final int MAX_REPORTS = 100_000;

  /** Other output may be mixed into a report, but after this much of it the report is over. */
  private static final int MAX_FOREIGN_LINES = 1000;

  /** A stamp this near the first figures dates the report: jcmd's own heading takes three lines. */
  private static final int PREAMBLE_LINES = 6;

  private static final Pattern STAMP =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d(:\\d\\d)?");

  private final String source;
  private final List<String> looseFrames = new ArrayList<>();
  private final Deque<String> preamble = new ArrayDeque<>();
  private @Nullable String firstStamp;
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

  /**
   * Names its snapshots after {@code source}, and hands each line to another reader, so that a long
   * log is read only once.
   */
  public static FoundReports parse(String source, Reader text, IOConsumer<String> other)
      throws IOException {
    TextParser parser = new TextParser(source);
    PastedText lines = new PastedText(text, other);
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (lines.mayBeCut()) {
        parser.acceptLast(line);
      } else {
        parser.accept(line);
      }
    }
    List<Warning> warnings = new ArrayList<>();
    List<Snapshot> snapshots = Snapshots.of(source, parser.reports, parser.headed, warnings);
    String whyNone = parser.headed ? Refusals.NO_FIGURES : parser.whyNone;
    return new FoundReports(snapshots, warnings, whyNone, parser.firstStamp);
  }

  /** Text that has no line break may have been cut in the middle of a number. */
  private void acceptLast(String line) throws InputException {
    boolean closed = line.endsWith(")") || (line.endsWith("B") && isTotal(line));
    boolean hasFigures = Strings.CS.containsAny(line, "reserved=", "malloc", "mmap:");
    if (!closed && line.contains(ReportText.TOTAL)) {
      headed = true;
    } else if (!closed
        && open != null
        && foreignLines == 0
        && (hasFigures || Strings.CS.startsWithAny(line, "- ", "(", "[0"))) {
      open.broken = true;
    } else if (closed || !hasFigures) {
      accept(line);
    }
  }

  private void accept(String line) throws InputException {
    if (line.isEmpty()) {
      return;
    }
    if (reports.isEmpty()) {
      preamble.add(line);
      if (preamble.size() > PREAMBLE_LINES) {
        preamble.remove();
      }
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
    } else if (open == null ? ReportText.canBeginExcerpt(line) : open.repeatsCategory(line)) {
      start(line).accept(line);
    } else if (open != null && open.accept(line)) {
      foreignLines = 0;
    } else if (open != null || !acceptLooseSite(line)) {
      acceptForeign(line);
    }
  }

  /** Frames outside a report begin an excerpt, but only once a site's figures follow them. */
  private boolean acceptLooseSite(String line) throws InputException {
    if (line.contains("[0x") && looseFrames.size() < SiteText.MAX_FRAMES) {
      return looseFrames.add(line);
    }
    boolean isSite = !looseFrames.isEmpty() && SiteText.holdsFigures(line);
    if (isSite) {
      ReportText report = start(line);
      report.sites.expected = true;
      looseFrames.forEach(report::accept);
      report.accept(line);
    }
    looseFrames.clear();
    return isSite;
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
    for (; !preamble.isEmpty(); preamble.remove()) {
      Matcher stamp = STAMP.matcher(preamble.element());
      firstStamp = stamp.find() ? stamp.group().replace('T', ' ') : firstStamp;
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
