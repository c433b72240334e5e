package nativemem.app;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is written, and where.
 *
 * @param maxBytes the size budget of Markdown; zero for none
 * @param templates a folder whose templates override ours
 */
public record OutputRequest(
    List<Target> targets, int top, long maxBytes, @Nullable Path templates) {
  public static final int DEFAULT_TOP = 20;

  /** Fits a GitHub comment. */
  public static final long DEFAULT_MAX_BYTES = 60_000;

  /** One output. With no file, it goes to standard output. */
  public record Target(@Nullable Path file, Format format) {}

  public OutputRequest {
    UsageException.require(top >= 1, "--top must be 1 or more");
  }

  boolean has(Format format) {
    return targets.stream().anyMatch(target -> target.format() == format);
  }

  boolean isOnly(Format format) {
    return targets.stream().allMatch(target -> target.format() == format);
  }
}
