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
 */
public record Request(@Nullable Path folder, Duration duration, long interval, long maxBytes) {}
