package nativemem.nmt;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What NMT knew at one moment.
 *
 * @param position which of its input's reports this is, such as {@code " #2"}; empty for an only
 *     one
 * @param process tells processes apart, where the input does; never printed
 * @param derived whether the malloc and mmap totals are our sums, as the JDK printed none
 * @param categories in the report's order
 * @param complete whether every category that is not listed is known to be below the scale
 * @param itemised whether that also holds for the parts of a category, such as its malloc
 * @param sites null unless this is a detail report
 * @param allSites whether every site that is not listed is known to be below the scale
 * @param baseline for NMT's own diff output, the state that it compares with
 */
public record Snapshot(
    String source,
    String position,
    @Nullable String process,
    @Nullable Long epochNanos,
    Scale scale,
    Figures total,
    boolean derived,
    Map<String, Figures> categories,
    boolean complete,
    boolean itemised,
    @Nullable List<CallSite> sites,
    boolean allSites,
    @Nullable Snapshot baseline) {

  public String name() {
    return source + position;
  }

  public Snapshot withCategories(Map<String, Figures> regrouped) {
    return new Snapshot(
        source,
        position,
        process,
        epochNanos,
        scale,
        total,
        derived,
        regrouped,
        complete,
        itemised,
        sites,
        allSites,
        baseline);
  }
}
