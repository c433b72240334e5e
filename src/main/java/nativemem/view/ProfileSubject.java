package nativemem.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import nativemem.attribution.Analysis;
import nativemem.attribution.Hotspots;
import nativemem.attribution.rules.Owner;
import nativemem.compare.nmt.NmtComparison;
import nativemem.compare.nmt.Visibility;
import nativemem.profile.Measure;
import nativemem.profile.Profile;
import nativemem.profile.Usage;
import nativemem.profile.Warning;
import nativemem.view.nmt.Beside;
import org.jspecify.annotations.Nullable;

/** Builds the views of one analysed profile. */
public final class ProfileSubject implements Subject {
  private final Analysis analysis;
  private final Profile profile;
  private final Measure measure;
  private final int top;
  private final boolean knowsFrees;
  private final @Nullable NmtComparison nmt;
  private @Nullable Complete complete;

  /** What every length of the document is cut from. Collapsed stacks need none of it. */
  private record Complete(
      Totals totals,
      ProfileReport.Answer answer,
      List<ProfileReport.OwnerRow> owners,
      SiteViews sites,
      HotspotViews hotspots,
      List<CallTree.Line> callTree,
      List<Analysis.ThreadPool> threads) {}

  /** With {@code nmt}, the report sets NMT's figures beside the profile's. */
  public ProfileSubject(Analysis analysis, Measure measure, int top, @Nullable NmtComparison nmt) {
    this.nmt = nmt;
    this.analysis = analysis;
    this.profile = analysis.profile();
    this.measure = measure;
    this.top = top;
    this.knowsFrees = profile.knows(Measure.UNFREED);
  }

  @Override
  public List<Warning> warnings() {
    List<Warning> warnings = new ArrayList<>(profile.warnings());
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
    return StackLine.of(Hotspots.merge(measure, analysis.charges(), List.of()), false);
  }

  @Override
  public ProfileReport document(Limits limits) {
    if (complete == null) {
      complete = rank();
    }
    boolean details = limits.detailRows() > 0;
    return new ProfileReport(
        Document.SCHEMA_VERSION,
        "profile",
        Notice.of(warnings()),
        complete.totals,
        complete.answer,
        LiveBytes.of(profile),
        complete.owners,
        complete.sites.tables(limits),
        nmt == null ? null : beside(nmt, limits),
        LeftOut.of(analysis),
        complete.hotspots.tables(limits),
        limits.minorRows() > 0 ? complete.callTree : List.of(),
        threads(complete.threads, limits.detailRows()),
        details ? sizes() : List.of(),
        Recording.of(profile.info()),
        limits);
  }

  private Beside beside(NmtComparison tracked, Limits limits) {
    Map<Visibility, Analysis> parts = Visibility.split(analysis);
    SiteViews unseen = new SiteViews(Objects.requireNonNull(parts.get(Visibility.UNTRACKED)));
    return Beside.of(tracked, parts, unseen.tables(limits).application(), limits);
  }

  private Complete rank() {
    // Sites and hotspots each walk every stack, and need nothing from each other.
    CompletableFuture<SiteViews> grouping =
        CompletableFuture.supplyAsync(() -> new SiteViews(analysis));
    Map<Owner, Usage> byOwner = analysis.byOwner();
    Usage whole = analysis.total();
    List<ProfileReport.OwnerRow> owners = new ArrayList<>();
    for (Map.Entry<Owner, Usage> each : byOwner.entrySet()) {
      Owner owner = each.getKey();
      owners.add(
          new ProfileReport.OwnerRow(
              owner.id,
              owner.title,
              Totals.of(each.getValue(), knowsFrees),
              (double) each.getValue().allocated().bytes() / whole.allocated().bytes(),
              knowsFrees ? analysis.live(owner) : null));
    }

    Hotspots hotspots = new Hotspots(analysis.functions(), measure, analysis.charges(), List.of());
    List<Analysis.ThreadPool> threads = analysis.threadPools();
    threads.sort(
        (a, b) -> Long.compare(b.usage().allocated().bytes(), a.usage().allocated().bytes()));
    HotspotViews views = new HotspotViews(hotspots, measure, false, top);
    List<CallTree.Line> tree = CallTree.of(hotspots, top);
    SiteViews sites = grouping.join();
    return new Complete(
        Totals.of(whole, knowsFrees), sites.answer(whole), owners, sites, views, tree, threads);
  }

  private Ranking<ProfileReport.ThreadRow> threads(List<Analysis.ThreadPool> pools, int count) {
    List<ProfileReport.ThreadRow> rows = new ArrayList<>();
    Usage rest = Usage.ZERO;
    int restNames = 0;
    for (Analysis.ThreadPool pool : pools) {
      if (rows.size() < count) {
        rows.add(threadRow(pool.name(), pool.names(), pool.usage()));
      } else {
        rest = rest.plus(pool.usage());
        restNames += pool.names();
      }
    }
    return new Ranking<>(
        rows, pools.size() - rows.size(), restNames == 0 ? null : threadRow("", restNames, rest));
  }

  private ProfileReport.ThreadRow threadRow(String name, int names, Usage usage) {
    Totals totals = Totals.of(usage, knowsFrees);
    return new ProfileReport.ThreadRow(name, names, totals.allocated(), totals.unfreed());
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
