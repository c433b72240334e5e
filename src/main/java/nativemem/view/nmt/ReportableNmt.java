package nativemem.view.nmt;

import java.util.List;
import nativemem.compare.nmt.NmtComparison;
import nativemem.compare.nmt.NmtVerdict;
import nativemem.nmt.Snapshot;
import nativemem.profile.Warning;
import nativemem.view.Document;
import nativemem.view.Limits;
import nativemem.view.Notice;
import nativemem.view.Reportable;
import nativemem.view.process.ProcessAnswer;
import org.jspecify.annotations.Nullable;

/** Builds the views of NMT reports: one, a series, or a comparison. */
public final class ReportableNmt implements Reportable {
  private final NmtComparison nmt;
  private final @Nullable NmtVerdict verdict;
  private final @Nullable ProcessAnswer process;
  private final NmtRankings rankings;
  private final NmtAnswer answer;
  private final List<NmtReport.CallSiteRow> mallocSites;
  private final List<NmtReport.CallSiteRow> mmapSites;

  /** With a verdict, the document is a comparison. */
  public ReportableNmt(
      NmtComparison nmt, @Nullable NmtVerdict verdict, @Nullable ProcessAnswer process) {
    this.process = process;
    this.nmt = nmt;
    this.verdict = verdict;
    this.rankings = new NmtRankings(nmt, verdict);
    this.mallocSites = rankings.sites(true);
    this.mmapSites = rankings.sites(false);
    this.answer =
        new NmtAnswer(
            nmt, verdict, rankings.categories, mallocSites.isEmpty() ? mmapSites : mallocSites);
  }

  @Override
  public List<Warning> warnings() {
    return verdict == null ? nmt.warnings : verdict.warnings;
  }

  @Override
  public NmtReport document(Limits limits) {
    return new NmtReport(
        Document.SCHEMA_VERSION,
        verdict == null ? "nmt" : "nmt-diff",
        verdict == null ? null : verdict.verdict.id,
        process == null ? null : process.diagnosis(),
        process == null ? List.of() : process.findings(),
        process == null ? null : process.process(),
        Notice.of(warnings()),
        NmtTotals.of(nmt),
        nmt.before.runs.stream().map(Snapshot::name).toList(),
        nmt.after.runs.stream().map(Snapshot::name).toList(),
        nmt.coarsestScale().name(),
        verdict == null
            ? null
            : new NmtReport.Rules(
                verdict.thresholds.minBytes(),
                verdict.thresholds.minPercent(),
                verdict.includesJvm),
        answer.leader(),
        NmtRankings.first(answer.statements, limits.rows()).rows(),
        NmtRankings.first(rankings.categories, limits.rows()),
        NmtRankings.first(mallocSites, limits.detailRows()),
        NmtRankings.first(mmapSites, limits.detailRows()),
        rankings.series.timeline(rankings.categories),
        new FullReadings(verdict == null ? nmt.read : nmt.bothSides()),
        limits);
  }

  @Override
  public List<List<Object>> table() {
    return verdict == null
        ? NmtTables.everyFigure(nmt.read)
        : NmtTables.changes(rankings.categories, NmtTotals.of(nmt));
  }
}
