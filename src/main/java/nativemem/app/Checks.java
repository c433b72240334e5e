package nativemem.app;

import java.util.List;
import nativemem.attribution.Analysis;
import nativemem.attribution.rules.Owner;
import nativemem.compare.Verdict;
import nativemem.profile.Measure;
import nativemem.profile.Warning;
import nativemem.render.Units;

/** The gates for a build. One that cannot be decided neither passes nor fails. */
final class Checks {
  private Checks() {}

  static Outcome unfreed(Analysis analysis, long limit, List<Warning> warnings) {
    if (!analysis.profile().knows(Measure.UNFREED)
        || analysis.profile().warnings().stream().anyMatch(Warning::blocksChecks)) {
      return Outcome.undecided(
          "`--max-unfreed` cannot be decided on this recording, for the reason in the warning above.",
          warnings);
    }
    if (analysis.selectsNothing()) {
      return Outcome.undecided(
          "`--max-unfreed` cannot be decided: the filters left nothing. Check `--include`, `--thread`, `--from` and `--to`.",
          warnings);
    }
    long unfreed = analysis.ownedBy(Owner.APPLICATION).total().unfreed().bytes();
    return unfreed <= limit
        ? Outcome.passed(warnings)
        : Outcome.failed(
            "The application's "
                + Units.count(unfreed)
                + " unfreed bytes exceed `--max-unfreed` ("
                + Units.count(limit)
                + ").",
            warnings);
  }

  static Outcome verdict(Verdict verdict, List<Warning> warnings) {
    return switch (verdict) {
      case NO_CHANGE, IMPROVEMENT -> Outcome.passed(warnings);
      case REGRESSION ->
          Outcome.failed("The check failed: the candidate is a regression.", warnings);
      case INCONCLUSIVE ->
          Outcome.undecided(
              "The check cannot be decided, for the reason in the warning above.", warnings);
    };
  }
}
