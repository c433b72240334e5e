package nativemem.nmt;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import nativemem.compare.Thresholds;
import nativemem.compare.nmt.NmtComparison;
import nativemem.compare.nmt.NmtVerdict;
import nativemem.view.Limits;
import nativemem.view.nmt.NmtReport;
import nativemem.view.nmt.ReportableNmt;

/** Jazzer's target: any text gives figures within bounds, or none. See testdata/nmt/README.md. */
public final class ParserFuzzer {
  private ParserFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    FoundReports found =
        TextParser.parse(
            "fuzz.txt", new StringReader(new String(bytes, StandardCharsets.UTF_8)), line -> {});
    if (found.snapshots().isEmpty()) {
      return;
    }
    NmtComparison nmt = NmtComparison.ofSeries(found.snapshots(), found.warnings());
    ReportableNmt subject =
        new ReportableNmt(
            nmt, nmt.isOwnDiff() ? new NmtVerdict(nmt, new Thresholds(1, 0), true) : null, null);
    for (NmtReport.Reading report : subject.document(Limits.top(20)).reports()) {
      checkBounds(report.total());
      report.categories().values().forEach(ParserFuzzer::checkBounds);
    }
  }

  private static void checkBounds(Map<String, Long> figures) {
    if (figures.values().stream().anyMatch(value -> value < 0 || value > Figures.MAX)) {
      throw new AssertionError("A figure overflowed: " + figures);
    }
  }
}
