package nativemem.view.diff;

import com.carrotsearch.hppc.IntHashSet;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import nativemem.attribution.Analysis;
import nativemem.attribution.rules.Owner;
import nativemem.compare.Cause;
import nativemem.compare.Comparison;
import nativemem.compare.Criteria;
import nativemem.findings.Finding;
import nativemem.profile.Measure;
import nativemem.profile.Profile;
import nativemem.profile.RecordingInfo;
import nativemem.profile.Warning;
import nativemem.view.Document;
import nativemem.view.HotspotTables;
import nativemem.view.HotspotViews;
import nativemem.view.LeftOut;
import nativemem.view.Limits;
import nativemem.view.LiveTimeline;
import nativemem.view.Notice;
import nativemem.view.Recording;
import nativemem.view.Reportable;
import nativemem.view.StackLine;
import nativemem.view.Totals;
import org.jspecify.annotations.Nullable;

/** Builds the views of a {@link Comparison}. */
public final class ReportableDiff implements Reportable {
  // A comment is read in passing, so its tables show a few rows for each cause, of short stacks.
  private static final int ROWS_PER_CAUSE = 3;
  private static final int FRAMES = 6;

  private final Comparison comparison;
  private final @Nullable Measure asked;
  private final Measure measure;
  private final int top;
  private final @Nullable String scaling;
  private final Analysis baseline;
  private final Analysis candidate;
  private final List<Cause> real = new ArrayList<>();
  private final List<Cause> doubtful = new ArrayList<>();
  private @Nullable HotspotViews hotspots;
  private @Nullable HotspotViews changed;

  /**
   * @param asked the measure that the user wants tables of; null for short ones of what changed
   * @param scaling the unit of work that the runs were scaled by, if they were
   */
  public ReportableDiff(
      Comparison comparison, @Nullable Measure asked, int top, @Nullable String scaling) {
    this.comparison = comparison;
    this.asked = asked;
    this.measure = Objects.requireNonNullElse(asked, Measure.ALLOCATED);
    this.top = top;
    this.scaling = scaling;
    for (Cause cause : comparison.causes) {
      (cause.change.isReal() ? real : doubtful).add(cause);
    }
    Measure decided = asked == null && !real.isEmpty() ? real.get(0).change.measure() : measure;
    this.baseline = Comparison.typical(comparison.baseline, decided);
    this.candidate = Comparison.typical(comparison.candidate, decided);
  }

  @Override
  public List<Warning> warnings() {
    return comparison.warnings;
  }

  @Override
  public List<Analysis> analyses() {
    return List.of(baseline, candidate);
  }

  @Override
  public List<StackLine> stacks() {
    return StackLine.of(measure.cost, candidate, baseline);
  }

  @Override
  public DiffReport document(Limits limits) {
    if (hotspots == null) {
      hotspots = new HotspotViews(deciding(candidate), deciding(baseline), measure, top);
    }
    DiffReport.RunSet after = runSet(candidate, comparison.candidate, limits);
    Criteria criteria = comparison.criteria;
    return new DiffReport(
        Document.SCHEMA_VERSION,
        "diff",
        comparison.verdict.id,
        Notice.of(warnings()),
        after.totals(),
        CauseRows.of(real, limits.rows()),
        CauseRows.of(doubtful, limits.detailRows()),
        CauseRows.of(comparison.sharedLeaks, limits.rows()),
        CauseRows.moves(
            comparison.moves, comparison.measures.contains(Measure.UNFREED), limits.detailRows()),
        owners(),
        new DiffReport.Rules(
            criteria.thresholds().minBytes(),
            criteria.thresholds().minPercent(),
            criteria.minBlocks(),
            Comparison.MOST_TELLING_FIRST.stream()
                .filter(criteria.failOn()::contains)
                .map(Measure::id)
                .toList(),
            criteria.includesJvm(),
            scaling),
        runSet(baseline, comparison.baseline, limits),
        after,
        asked == null ? changed(limits) : hotspots.tables(limits),
        hotspots.tables(limits),
        limits);
  }

  /** The JVM's stacks would fill every table with noise, unless they are what the user is after. */
  private Analysis deciding(Analysis run) {
    return run.where(stack -> comparison.decides(run.named().owner(stack)));
  }

  private @Nullable HotspotTables changed(Limits limits) {
    if (real.isEmpty()) {
      return null;
    }
    if (changed == null) {
      Cause first = real.get(0);
      // What the collector freed was allocated, but shows in no other measure.
      Measure decided =
          first.kind() == Finding.Kind.NEVER_CLOSED ? Measure.ALLOCATED : first.change.measure();
      changed = new HotspotViews(behindCauses(candidate), behindCauses(baseline), decided, top);
    }
    int rows = Math.min(limits.detailRows(), ROWS_PER_CAUSE * real.size());
    return changed.tables(new Limits(rows, rows, 0, Math.min(limits.frames(), FRAMES), false));
  }

  public Comparison comparison() {
    return comparison;
  }

  /** The part of one of the {@link #analyses} that decides the verdict. */
  public Analysis behindCauses(Analysis run) {
    IntHashSet stacks = new IntHashSet();
    Set<Owner> whole = EnumSet.noneOf(Owner.class);
    for (Cause cause : real) {
      stacks.addAll(cause.stacks(run));
      if (cause.isTotal()) {
        whole.add(cause.owner);
      }
    }
    return run.where(stack -> stacks.contains(stack) || whole.contains(run.named().owner(stack)));
  }

  private List<DiffReport.OwnerRow> owners() {
    List<DiffReport.OwnerRow> rows = new ArrayList<>();
    comparison.byOwner.forEach(
        (owner, changes) ->
            rows.add(
                new DiffReport.OwnerRow(
                    owner.id,
                    owner.title,
                    comparison.decides(owner),
                    changes.stream().map(CauseRows::delta).toList())));
    return rows;
  }

  private static DiffReport.RunSet runSet(Analysis typical, List<Analysis> runs, Limits limits) {
    List<DiffReport.RunInputs> inputs = new ArrayList<>();
    for (Analysis run : runs) {
      RecordingInfo info = run.profile().info();
      int named =
          limits.trimmed() ? Math.min(limits.rows(), info.inputs().size()) : info.inputs().size();
      inputs.add(
          new DiffReport.RunInputs(
              info.inputs().subList(0, named), info.inputs().size() - named, info.runs()));
    }
    Profile profile = typical.profile();
    return new DiffReport.RunSet(
        runs.size(),
        inputs,
        Totals.of(typical.total(), profile.knows(Measure.UNFREED)),
        LiveTimeline.of(profile),
        LeftOut.of(typical, limits.rows()),
        Recording.of(profile.info()));
  }
}
