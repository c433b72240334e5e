package nativemem.app;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import nativemem.profile.Measure;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * How recordings are read.
 *
 * @param chosenMeasure null unless the user named one
 * @param interval the sampling interval of recordings that do not state theirs
 * @param sourceUrl the address of the current folder on the web
 * @param optionsGiven the options that the user gave and that only a malloc profile can serve
 */
public record ProfileRequest(
    @Nullable Measure chosenMeasure,
    boolean rawFrames,
    List<Pattern> include,
    List<Pattern> exclude,
    List<Pattern> threads,
    long fromNanos,
    long toNanos,
    List<String> app,
    List<Path> suppressionFiles,
    @Nullable Long interval,
    @Nullable URI sourceUrl,
    List<String> optionsGiven) {
  static final ProfileRequest DEFAULT =
      new ProfileRequest(
          null,
          false,
          List.of(),
          List.of(),
          List.of(),
          0,
          Long.MAX_VALUE,
          List.of(),
          List.of(),
          null,
          null,
          List.of());

  public ProfileRequest {
    UsageException.require(fromNanos < toNanos, "--from must be earlier than --to");
    UsageException.require(
        sourceUrl == null
            || (Strings.CI.equalsAny(sourceUrl.getScheme(), "http", "https")
                && sourceUrl.getRawAuthority() != null
                && !sourceUrl.getRawAuthority().contains("@")
                && sourceUrl.getRawQuery() == null
                && sourceUrl.getRawFragment() == null),
        "--source-url needs a web address with no user, query or fragment, such as https://github.com/OWNER/REPO/blob/COMMIT");
  }

  /** An option that was silently ignored would make the figures seem to be something else. */
  void refuseForNmt() {
    if (!optionsGiven.isEmpty()) {
      throw new UsageException(
          optionsGiven.get(0)
              + " needs a malloc profile, and the input holds only NMT figures or readings of the process");
    }
  }

  Measure measure() {
    return chosenMeasure == null ? Measure.ALLOCATED : chosenMeasure;
  }
}
