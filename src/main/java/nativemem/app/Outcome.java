package nativemem.app;

import java.util.List;
import nativemem.profile.Warning;

/**
 * How a call ended.
 *
 * @param reason why the check did not pass; otherwise empty
 */
public record Outcome(Check check, String reason, List<Warning> warnings) {
  /** The result of the check that was asked for. With none asked for, it is {@link #PASSED}. */
  public enum Check {
    PASSED,
    FAILED,
    UNDECIDED
  }

  public static Outcome passed(List<Warning> warnings) {
    return new Outcome(Check.PASSED, "", warnings);
  }

  static Outcome failed(String reason, List<Warning> warnings) {
    return new Outcome(Check.FAILED, reason, warnings);
  }

  static Outcome undecided(String reason, List<Warning> warnings) {
    return new Outcome(Check.UNDECIDED, reason, warnings);
  }

  /** Of two checks on one report, a failure counts first, and then a lack of a decision. */
  Outcome orWorse(Outcome other) {
    return check == Check.FAILED || other.check == Check.PASSED ? this : other;
  }
}
