package nativemem.view;

import java.util.List;
import nativemem.attribution.Analysis;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/** Something fully analysed, which can be viewed at any length and in any format. */
public interface Reportable {
  Document document(Limits limits);

  List<Warning> warnings();

  /** The profiles behind it: none, one, or a baseline and then a candidate. */
  default List<Analysis> analyses() {
    return List.of();
  }

  /** Rows of cells for a spreadsheet, the header first; null if it is not a table. */
  default @Nullable List<List<Object>> table() {
    return null;
  }

  /** Every stack, for flame graph tools; null if it has no stacks. */
  default @Nullable List<StackLine> stacks() {
    return null;
  }
}
