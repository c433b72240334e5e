package nativemem.profile;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A process's resident memory at one moment, in bytes.
 *
 * @param epochNanos where the history is not timed, only the order of the readings
 * @param parts they add up to RSS. One that could not be told apart is absent: {@link
 *     Part#ALLOCATOR} is then within {@link Part#MALLOC}, and any other within {@link Part#OTHER}.
 * @param mappedFiles the largest, by base name; names that differ only in a number share a {@code
 *     *}
 * @param heapInUse the Java heap's objects, without the newest where the collector tells them apart
 * @param profilerBytes what the profiler has mapped for its own tables, within {@link Part#OTHER}
 */
public record ProcessReading(
    long epochNanos,
    Map<Part, Long> parts,
    Map<String, Long> mappedFiles,
    @Nullable Long threads,
    @Nullable Long heapInUse,
    long profilerBytes) {
  public long resident() {
    long sum = 0;
    for (long bytes : parts.values()) {
      sum += bytes;
    }
    return sum;
  }

  public ProcessReading with(Map<Part, Long> otherParts) {
    return new ProcessReading(
        epochNanos, otherParts, mappedFiles, threads, heapInUse, profilerBytes);
  }

  public long bytes(Part part) {
    return parts.getOrDefault(part, 0L);
  }
}
