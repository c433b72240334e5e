package nativemem.view.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinTask;
import nativemem.attribution.Analysis;
import nativemem.attribution.Visibility;
import nativemem.attribution.rules.Owner;
import nativemem.compare.nmt.NmtComparison;
import nativemem.findings.BlindSpots;
import nativemem.findings.Examination;
import nativemem.findings.Finding;
import nativemem.findings.Findings;
import nativemem.findings.Sites;
import nativemem.profile.Measure;
import nativemem.profile.Profile;
import nativemem.profile.Usage;
import nativemem.profile.Warning;
import nativemem.view.Document;
import nativemem.view.FindingRow;
import nativemem.view.HeavyBranches;
import nativemem.view.HotspotViews;
import nativemem.view.LeftOut;
import nativemem.view.Limits;
import nativemem.view.LiveTimeline;
import nativemem.view.Notice;
import nativemem.view.Recording;
import nativemem.view.Reportable;
import nativemem.view.StackLine;
import nativemem.view.Totals;
import nativemem.view.nmt.NmtSection;
import nativemem.view.process.ProcessView;
import org.jspecify.annotations.Nullable;

/** Builds the views of one analysed profile. */
public final class ReportableProfile implements Reportable {
  private final Analysis analysis;
  private final Profile profile;
  private final Measure measure;
  private final int top;
  private final boolean knowsFrees;
  private final @Nullable NmtComparison nmt;
  private final ForkJoinTask<Examination> examination;
  private @Nullable Complete complete;

  /** What every length of the document is cut from. Collapsed stacks need none of it. */
  private record Complete(
      Totals totals,
      ProfileReport.Answer answer,
      List<ProfileReport.OwnerRow> owners,
      SiteViews sites,
      HotspotViews hotspots,
      List<HeavyBranches.Line> callTree,
      ThreadPools threads,
      @Nullable SiteViews unseenByNmt) {}

  /** With {@code nmt}, the report sets NMT's figures beside the profile's. */
  public ReportableProfile(
      Analysis analysis, Measure measure, int top, @Nullable NmtComparison nmt) {
    this.nmt = nmt;
    this.analysis = analysis;
    this.profile = analysis.profile();
    this.measure = measure;
    this.top = top;
    this.examination = ForkJoinTask.adapt(() -> new Examination(analysis));
    this.knowsFrees = profile.knows(Measure.UNFREED);
  }

  /** Worked out once, and only if something asks: collapsed stacks do not. */
  public Examination examination() {
    return examination.isDone() ? examination.join() : examination.invoke();
  }

  @Override
  public List<Warning> warnings() {
    List<Warning> warnings = new ArrayList<>(profile.warnings());
    warnings.addAll(examination.isDone() ? examination().blindSpots : BlindSpots.of(analysis));
    warnings.addAll(analysis.settings().filters().unusedSuppressions(List.of(profile)));
    if (nmt != null) {
      warnings.addAll(nmt.warnings);
    }
    return warnings;
  }

  @Override
  public List<Analysis> analyses() {
    return List.of(analysis);
  }

  @Override
  public List<StackLine> stacks() {
    return StackLine.of(measure.cost, analysis, null);
  }

  @Override
  public ProfileReport document(Limits limits) {
    if (complete == null) {
      complete = rank();
    }
    Examination examined = examination();
    List<FindingRow> findings = new ArrayList<>();
    for (Finding finding :
        examined.findings.subList(0, Math.min(limits.rows(), examined.findings.size()))) {
      findings.add(FindingRow.of(finding, analysis, limits));
    }
    boolean details = limits.detailRows() > 0;
    return new ProfileReport(
        Document.SCHEMA_VERSION,
        "profile",
        examined.diagnosis.id(),
        examined.doubt == null ? null : examined.doubt.id(),
        Findings.floorBytes(profile.info().interval()),
        findings,
        Notice.of(warnings()),
        examined.account == null ? null : ProcessView.of(examined.account),
        complete.totals,
        complete.answer,
        LiveTimeline.of(profile),
        complete.owners,
        complete.sites.tables(limits),
        nmt == null || complete.unseenByNmt == null
            ? null
            : NmtSection.of(
                nmt, analysis, complete.unseenByNmt.tables(limits).application(), limits),
        LeftOut.of(analysis, limits.rows()),
        complete.hotspots.tables(limits),
        limits.minorRows() > 0 ? complete.callTree : List.of(),
        complete.threads.ranking(limits.detailRows()),
        details ? sizes() : List.of(),
        Recording.of(profile.info()),
        limits);
  }

  private Complete rank() {
    // Sites and hotspots need nothing from each other.
    if (!examination.isDone()) {
      examination.fork();
    }
    Usage whole = analysis.total();
    List<ProfileReport.OwnerRow> owners = new ArrayList<>();
    for (Map.Entry<Owner, Analysis> each : analysis.byOwner().entrySet()) {
      Usage usage = each.getValue().total();
      owners.add(
          new ProfileReport.OwnerRow(
              each.getKey().id,
              each.getKey().title,
              Totals.of(usage, knowsFrees),
              (double) usage.allocated().bytes() / whole.allocated().bytes(),
              knowsFrees ? each.getValue().live() : null));
    }
    HotspotViews hotspots = new HotspotViews(analysis, null, measure, top);
    List<HeavyBranches.Line> tree = hotspots.heavyBranches();
    ThreadPools threads = new ThreadPools(profile);
    Examination examined = examination.join();
    SiteViews sites = new SiteViews(analysis, examined.sites, examined.trends);
    Analysis unseen = nmt == null ? null : Visibility.UNTRACKED.partOf(analysis);
    return new Complete(
        Totals.of(whole, knowsFrees),
        sites.answer(whole),
        owners,
        sites,
        hotspots,
        tree,
        threads,
        unseen == null
            ? null
            : new SiteViews(unseen, Sites.of(unseen, examined.trends), examined.trends));
  }

  private List<ProfileReport.SizeRow> sizes() {
    List<ProfileReport.SizeRow> rows = new ArrayList<>();
    for (int power = 0; power < profile.sizes().size(); power++) {
      Totals totals = Totals.of(profile.sizes().get(power), knowsFrees);
      if (totals.allocated().samples() > 0) {
        rows.add(new ProfileReport.SizeRow(1L << power, totals.allocated(), totals.unfreed()));
      }
    }
    return rows;
  }
}
