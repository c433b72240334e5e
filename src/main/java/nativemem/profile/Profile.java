package nativemem.profile;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a recording says about native memory, once every free is matched to its allocation. It needs
 * nothing that watched its replay.
 *
 * @param costs a column for each cost, with a row for each stack
 * @param liveChanges by how much each stack's live bytes changed in each slice of the timeline
 * @param threads allocated and unfreed by pool of threads
 * @param sizes allocated and unfreed by block size: entry {@code n} holds sizes up to 2^n
 * @param leftOut allocated and unfreed by the reason that the {@link Selection} gave
 * @param timeline null when frees are unknown, as is then every measure but allocated
 * @param processes readings of the whole of each process, where there are any
 */
public record Profile(
    Stacks stacks,
    Map<Cost, Amounts> costs,
    Series liveChanges,
    Lives lives,
    List<ThreadUsage> threads,
    List<Usage> sizes,
    Map<String, Usage> leftOut,
    @Nullable Timeline timeline,
    List<ProcessHistory> processes,
    RecordingInfo info,
    List<Warning> warnings) {
  /** The {@code leftOut} reason for allocations outside the selected time. */
  public static final String OUTSIDE_WINDOW = "--from, --to";

  public boolean knows(Measure measure) {
    return measure == Measure.ALLOCATED || timeline != null;
  }

  public Amounts column(Cost cost) {
    return Objects.requireNonNull(costs.get(cost));
  }

  public Usage usage(int[] someStacks) {
    return Usage.of(costs, someStacks);
  }

  /** The live bytes of these stacks together, at each point of the timeline. */
  public long[] live(int[] someStacks) {
    long[] live = liveChanges.sum(someStacks);
    for (int point = 1; point < live.length; point++) {
      live[point] += live[point - 1];
    }
    return live;
  }

  public Profile with(Map<Cost, Amounts> otherCosts) {
    return new Profile(
        stacks,
        otherCosts,
        liveChanges,
        lives,
        threads,
        sizes,
        leftOut,
        timeline,
        processes,
        info,
        warnings);
  }

  /** The same figures, in other company. */
  public Profile with(
      List<ProcessHistory> otherProcesses, RecordingInfo otherInfo, List<Warning> otherWarnings) {
    return new Profile(
        stacks,
        costs,
        liveChanges,
        lives,
        threads,
        sizes,
        leftOut,
        timeline,
        otherProcesses,
        otherInfo,
        otherWarnings);
  }
}
