package nativemem.app;

import java.util.List;
import nativemem.compare.Verdict;
import nativemem.findings.Diagnosis;
import nativemem.findings.Examination;
import nativemem.profile.Warning;
import nativemem.render.Units;

/** The gates for a build. One that cannot be decided neither passes nor fails. */
final class Checks {
  private Checks() {}

  static Outcome unfreed(Examination examined, long limit, List<Warning> warnings) {
    long unfreed = examined.applicationsUnfreedBytes();
    boolean sound =
        examined.analysis.profile().warnings().stream().noneMatch(Warning::blocksChecks);
    if (unfreed > limit && sound) {
      return Outcome.failed(
          "The application's "
              + Units.count(unfreed)
              + " unfreed bytes exceed `--max-unfreed` ("
              + Units.count(limit)
              + ").",
          warnings);
    }
    return examined.doubt == null
            || examined.doubt == Examination.Doubt.TOO_SHORT
            || examined.doubt == Examination.Doubt.WENT_IDLE
        ? Outcome.passed(warnings)
        : undecided("`--max-unfreed`", examined.doubt, warnings);
  }

  /** A leak that was seen is one, whatever else was missed. */
  static Outcome leaks(Examination examined, List<Warning> warnings) {
    if (examined.diagnosis == Diagnosis.LEAK) {
      return Outcome.failed("The check failed: the recording shows a leak.", warnings);
    }
    return examined.doubt == null
        ? Outcome.passed(warnings)
        : undecided("`--check`", examined.doubt, warnings);
  }

  private static Outcome undecided(String check, Examination.Doubt doubt, List<Warning> warnings) {
    String reason =
        switch (doubt) {
          case NO_FREES, INCOMPLETE -> " on this recording, for the reason in the warning above.";
          case NOTHING_SELECTED ->
              ": the filters left nothing. Check `--include`, `--thread`, `--from` and `--to`.";
          case TOO_SHORT -> ": much was allocated just before the end. Record for longer.";
          case WENT_IDLE -> ": memory grew until the application fell idle. Record under load.";
        };
    return Outcome.undecided(check + " cannot be decided" + reason, warnings);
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
