package nativemem.profile;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a recording says about native memory, once every free is matched to its allocation.
 *
 * @param threads allocated and unfreed by thread name
 * @param sizes allocated and unfreed by block size: entry {@code n} holds sizes up to 2^n
 * @param leftOut allocated and unfreed by the reason that the {@link Selection} gave
 * @param timeline null when frees are unknown, as is then every measure but allocated
 * @param coincidentApplicationPeak what the application's peak would have been, had the threads
 *     that were at work together each reached its own at the same moment
 */
public record Profile(
    List<Entry> entries,
    Map<String, Usage> threads,
    List<Usage> sizes,
    Map<String, Usage> leftOut,
    @Nullable Timeline timeline,
    long coincidentApplicationPeak,
    RecordingInfo info,
    List<Warning> warnings) {
  /** The {@code leftOut} reason for allocations outside the selected time. */
  public static final String OUTSIDE_WINDOW = "--from, --to";

  /** What one stack allocated. */
  public record Entry(Stack stack, Usage usage, History history) {}

  public boolean knows(Measure measure) {
    return measure == Measure.ALLOCATED || timeline != null;
  }
}
