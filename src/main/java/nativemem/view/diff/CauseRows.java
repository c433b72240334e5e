package nativemem.view.diff;

import java.util.List;
import nativemem.attribution.Function;
import nativemem.attribution.rules.Resource;
import nativemem.compare.Cause;
import nativemem.compare.Change;
import nativemem.compare.Moves;
import nativemem.findings.Finding;
import nativemem.profile.Cost;
import nativemem.profile.Usage;
import nativemem.view.Ranking;
import nativemem.view.Size;
import nativemem.view.Step;

/** Turns causes and moves into rows. */
final class CauseRows {
  private static final int NAMED_CALLERS = 3;

  private CauseRows() {}

  static Ranking<DiffReport.CauseRow> of(List<Cause> causes, int limit) {
    return Ranking.first(causes, limit, CauseRows::row);
  }

  private static DiffReport.CauseRow row(Cause cause) {
    Cause.Evidence evidence = cause.evidence();
    List<Function> callers = cause.callers();
    List<Step> named =
        callers.stream().limit(NAMED_CALLERS).map(caller -> Step.at(caller, 0, false)).toList();
    Resource resource = cause.resource();
    Finding.Kind kind = cause.kind();
    return new DiffReport.CauseRow(
        cause.owner.id,
        cause.owner.title,
        evidence == null || cause.own().isEmpty() ? List.of() : path(cause, evidence),
        named,
        callers.size() - named.size(),
        delta(cause.change),
        kind == null ? null : kind.id(),
        resource == null ? null : resource.noun,
        evidence == null ? null : evidence.objects(),
        evidence == null ? null : evidence(evidence),
        resource != null && kind != null && evidence != null && evidence.isCandidates()
            ? resource.hint
            : null);
  }

  private static List<Step> path(Cause cause, Cause.Evidence evidence) {
    List<Step> path =
        Step.withLines(
            evidence.run().named().frames(evidence.stack()),
            cause.leaf(),
            cause.inner(),
            cause.own());
    // The baseline's lines are not those of the checkout.
    return evidence.isCandidates() ? path : path.stream().map(Step::unlinked).toList();
  }

  private static DiffReport.Evidence evidence(Cause.Evidence evidence) {
    Usage usage = evidence.usage();
    return new DiffReport.Evidence(
        usage.allocated().blocks(),
        usage.freedBlocks(),
        usage.get(Cost.COLLECTED).blocks(),
        usage.get(Cost.STRANDED).blocks(),
        evidence.trend().kind().label);
  }

  static DiffReport.Delta delta(Change change) {
    long before = change.before().bytes();
    return new DiffReport.Delta(
        change.measure().id(),
        Size.of(change.before()),
        Size.of(change.after()),
        change.bytes(),
        before == 0 ? null : (double) change.bytes() / before,
        change.beforeRange().width(),
        change.afterRange().width(),
        change.beforeRange(),
        change.afterRange(),
        change.standing().label);
  }

  static Ranking<DiffReport.MoveRow> moves(List<Moves.Move> moves, boolean knowsFrees, int limit) {
    return Ranking.first(
        moves,
        limit,
        move ->
            new DiffReport.MoveRow(
                path(move.from(), move.to()).stream().map(Step::unlinked).toList(),
                path(move.to(), move.from()),
                move.allocated(),
                knowsFrees ? move.unfreed() : null));
  }

  /** One end of a move, out to the first frame in which it differs from the other. */
  private static List<Step> path(Moves.End end, Moves.End other) {
    List<Function> own = end.route().own();
    Function differing =
        own.stream().filter(frame -> !other.route().own().contains(frame)).findFirst().orElse(null);
    return Step.route(end.leaf(), end.route().inner(), end.route().named(own.size(), differing), 0);
  }
}
