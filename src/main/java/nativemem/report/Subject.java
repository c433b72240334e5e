package nativemem.report;

import java.util.List;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/** Something fully analysed, which can be viewed at any length and in any format. */
public interface Subject {
  Document document(Limits limits);

  List<Warning> warnings();

  /** Every stack, for flame graph tools; null if the subject has no stacks. */
  default @Nullable List<StackLine> stacks() {
    return null;
  }
}
