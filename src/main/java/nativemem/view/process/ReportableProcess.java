package nativemem.view.process;

import java.util.List;
import nativemem.profile.Warning;
import nativemem.view.Document;
import nativemem.view.FindingRow;
import nativemem.view.Limits;
import nativemem.view.Notice;
import nativemem.view.Reportable;

/** Readings of a process with neither a malloc profile nor NMT. */
public record ReportableProcess(ProcessAnswer answer, List<Warning> warnings)
    implements Reportable {
  /** docs/process.md describes every field. */
  public record ProcessReport(
      int schemaVersion,
      String kind,
      String diagnosis,
      List<FindingRow> findings,
      List<Notice> warnings,
      ProcessView process)
      implements Document {}

  @Override
  public ProcessReport document(Limits limits) {
    return new ProcessReport(
        Document.SCHEMA_VERSION,
        "process",
        answer.diagnosis(),
        answer.findings(),
        Notice.of(warnings),
        answer.process());
  }
}
