package nativemem.findings;

import java.util.List;
import nativemem.profile.Identified;
import org.apache.commons.lang3.ObjectUtils;

/** What a report concludes, gravest first. */
public enum Diagnosis implements Identified {
  LEAK,
  /** Growth that is not a proven leak. */
  GROWTH,
  /** Nothing was found, but the recording could not have shown it. */
  UNKNOWN,
  NONE;

  /** The gravest among the findings. With none, it depends on whether one could have shown. */
  static Diagnosis gravest(List<Finding> findings, boolean couldShow) {
    Diagnosis gravest = couldShow ? NONE : UNKNOWN;
    for (Finding finding : findings) {
      gravest = ObjectUtils.min(gravest, finding.kind().diagnosis);
    }
    return gravest;
  }
}
