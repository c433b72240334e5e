package nativemem.compare;

import java.util.List;
import nativemem.profile.Warning;

/** The outcome of a comparison. */
public enum Verdict {
  REGRESSION("regression"),
  IMPROVEMENT("improvement"),
  NO_CHANGE("no-change"),
  /** An input is damaged or incomplete, so neither a pass nor a failure would mean anything. */
  INCONCLUSIVE("inconclusive");

  public final String id;

  Verdict(String id) {
    this.id = id;
  }

  /** Anything worse outweighs anything better, and stands even if more may have been missed. */
  public static Verdict of(List<Warning> warnings, boolean worse, boolean better) {
    if (warnings.stream().anyMatch(Warning::blocksChecks)) {
      return INCONCLUSIVE;
    }
    if (worse) {
      return REGRESSION;
    }
    if (warnings.stream().anyMatch(Warning::blocksPassing)) {
      return INCONCLUSIVE;
    }
    return better ? IMPROVEMENT : NO_CHANGE;
  }
}
