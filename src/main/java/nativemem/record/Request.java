package nativemem.record;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to record.
 *
 * @param folder null for a new one in the current folder
 * @param interval the sampling interval in bytes; zero for every call
 * @param maxBytes the size of the recordings at which to stop
 * @param isTestRun whether to drop as few events as can be, even if a kill then loses more
 */
public record Request(
    @Nullable Path folder, Duration duration, long interval, long maxBytes, boolean isTestRun) {}
