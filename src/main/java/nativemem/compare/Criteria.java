package nativemem.compare;

import java.util.Set;
import nativemem.profile.Measure;
import org.jspecify.annotations.Nullable;

/**
 * What decides the verdict on profiles.
 *
 * @param minBlocks so many more stranded blocks count at any size; null if only bytes count
 * @param failOn the measures that decide
 * @param includesJvm whether the JVM's own memory decides too
 */
public record Criteria(
    Thresholds thresholds, @Nullable Long minBlocks, Set<Measure> failOn, boolean includesJvm) {}
