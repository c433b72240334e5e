package nativemem.view.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Analysis;
import nativemem.attribution.Function;
import nativemem.attribution.rules.Owner;
import nativemem.compare.Cause;
import nativemem.compare.Change;
import nativemem.compare.Comparison;
import nativemem.compare.Moves;
import nativemem.compare.Place;
import nativemem.profile.Measure;
import nativemem.profile.Profile;
import nativemem.profile.Warning;
import nativemem.view.Document;
import nativemem.view.HotspotViews;
import nativemem.view.LeftOut;
import nativemem.view.Limits;
import nativemem.view.LiveBytes;
import nativemem.view.Notice;
import nativemem.view.Ranking;
import nativemem.view.Recording;
import nativemem.view.Size;
import nativemem.view.StackLine;
import nativemem.view.Step;
import nativemem.view.Subject;
import nativemem.view.Totals;
import org.jspecify.annotations.Nullable;

/** Builds the views of a {@link Comparison}. */
public final class DiffSubject implements Subject {
  private static final int NAMED_CALLERS = 3;

  private final Comparison comparison;
  private final Measure measure;
  private final int top;
  private final @Nullable String scaling;
  private final Analysis baseline;
  private final Analysis candidate;
  private @Nullable HotspotViews hotspots;

  /** {@code scaling} names the unit of work that the runs were scaled by, if they were. */
  public DiffSubject(Comparison comparison, Measure measure, int top, @Nullable String scaling) {
    this.comparison = comparison;
    this.measure = measure;
    this.top = top;
    this.scaling = scaling;
    this.baseline = Comparison.typical(comparison.baseline, measure);
    this.candidate = Comparison.typical(comparison.candidate, measure);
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
    List<Cause> real = new ArrayList<>();
    List<Cause> doubtful = new ArrayList<>();
    for (Cause cause : comparison.causes) {
      (cause.change().isReal() ? real : doubtful).add(cause);
    }
    DiffReport.Side after = side(candidate, comparison.candidate.size(), limits);
    DiffReport.Rules rules =
        new DiffReport.Rules(
            comparison.thresholds.minBytes(),
            comparison.thresholds.minPercent(),
            comparison.includesJvm,
            scaling);
    return new DiffReport(
        Document.SCHEMA_VERSION,
        "diff",
        comparison.verdict.id,
        Notice.of(warnings()),
        after.totals(),
        causes(real, limits.rows()),
        causes(doubtful, limits.detailRows()),
        moves(limits.detailRows()),
        owners(),
        rules,
        side(baseline, comparison.baseline.size(), limits),
        after,
        hotspots.tables(limits),
        limits);
  }

  /** The JVM's stacks would fill every table with noise, unless they are what the user is after. */
  private Analysis deciding(Analysis run) {
    return run.where(stack -> decides(run.named().owner(stack)));
  }

  private boolean decides(Owner owner) {
    return owner == Owner.APPLICATION || (comparison.includesJvm && owner.isJvm());
  }

  private static Ranking<DiffReport.CauseRow> causes(List<Cause> causes, int limit) {
    List<DiffReport.CauseRow> rows = new ArrayList<>();
    for (Cause cause : causes.subList(0, Math.min(limit, causes.size()))) {
      boolean placed = !cause.places().isEmpty();
      List<Function> shared = placed ? cause.frames() : List.of();
      List<Function> callers = placed ? cause.callers() : List.of();
      List<Step> named = new ArrayList<>();
      for (Function caller : callers.subList(0, Math.min(NAMED_CALLERS, callers.size()))) {
        named.addAll(Step.route(caller, List.of(), List.of(caller), 0));
      }
      Place first = shared.isEmpty() ? null : cause.places().get(0);
      boolean holdsMore = cause.change().measure() == Measure.UNFREED && cause.change().bytes() > 0;
      rows.add(
          new DiffReport.CauseRow(
              cause.owner().id,
              cause.owner().title,
              first == null ? List.of() : path(first, shared),
              named,
              callers.size() - named.size(),
              delta(cause.change()),
              first != null && holdsMore && first.route.resource() != null
                  ? first.route.resource().hint
                  : null));
    }
    return new Ranking<>(rows, causes.size() - rows.size(), null);
  }

  private static List<Step> path(Place place, List<Function> own) {
    return Step.route(place.leaf, place.route.inner(), own, 0);
  }

  /** One end of a move, out to the first frame in which it differs from the other. */
  private static List<Step> path(Place place, Place other) {
    List<Function> own = place.route.own();
    Function differing =
        own.stream().filter(frame -> !other.route.own().contains(frame)).findFirst().orElse(null);
    return path(place, place.route.named(own.size(), differing));
  }

  private Ranking<DiffReport.MoveRow> moves(int limit) {
    List<DiffReport.MoveRow> rows = new ArrayList<>();
    for (Moves.Move move : comparison.moves.subList(0, Math.min(limit, comparison.moves.size()))) {
      rows.add(
          new DiffReport.MoveRow(
              path(move.from(), move.to()),
              path(move.to(), move.from()),
              move.allocated(),
              comparison.measures.contains(Measure.UNFREED) ? move.unfreed() : null));
    }
    return new Ranking<>(rows, comparison.moves.size() - rows.size(), null);
  }

  private List<DiffReport.OwnerRow> owners() {
    List<DiffReport.OwnerRow> rows = new ArrayList<>();
    for (Map.Entry<Owner, List<Change>> owner : comparison.byOwner.entrySet()) {
      List<DiffReport.Delta> deltas = new ArrayList<>();
      for (Change change : owner.getValue()) {
        deltas.add(delta(change));
      }
      rows.add(
          new DiffReport.OwnerRow(
              owner.getKey().id, owner.getKey().title, decides(owner.getKey()), deltas));
    }
    return rows;
  }

  private static DiffReport.Delta delta(Change change) {
    long before = change.before().bytes();
    return new DiffReport.Delta(
        change.measure().id(),
        Size.of(change.before()),
        Size.of(change.after()),
        change.bytes(),
        before == 0 ? null : (double) change.bytes() / before,
        change.beforeSpread(),
        change.afterSpread(),
        change.standing().label);
  }

  private static DiffReport.Side side(Analysis run, int runs, Limits limits) {

    Profile profile = run.profile();
    return new DiffReport.Side(
        runs,
        Totals.of(run.total(), profile.knows(Measure.UNFREED)),
        LiveBytes.of(profile),
        LeftOut.of(run, limits.rows()),
        Recording.of(profile.info()));
  }
}
