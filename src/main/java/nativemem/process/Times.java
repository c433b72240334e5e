package nativemem.process;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Reads the time from a line that {@code date} or {@code VM.info} printed. */
final class Times {
  private static final Pattern ISO =
      Pattern.compile("2[01]\\d\\d-\\d\\d-\\d\\dT[\\d:.,]{8,18}(Z|[+-]\\d\\d:\\d\\d)");

  /** {@code date} puts the zone before the year, and the JVM after it. */
  private static final Pattern WORDS =
      Pattern.compile(
          "(?:^|Time: )\\w{3} (\\w{3} \\d\\d? [\\d:]{8})(?: ([A-Z]{3,5}))? (2[01]\\d\\d)(?: ([A-Z]{3,5}))?");

  private Times() {}

  static @Nullable Long epochNanos(String line) {
    try {
      if (ISO.matcher(line).matches()) {
        return Instant.EPOCH.until(OffsetDateTime.parse(line.replace(',', '.')), ChronoUnit.NANOS);
      }
      Matcher words = WORDS.matcher(line);
      if (!words.find()
          || (words.start() == 0 && words.end() < line.length() && !line.startsWith("Time"))) {
        return null;
      }
      String zone = ObjectUtils.firstNonNull(words.group(2), words.group(4), "UTC");
      ZonedDateTime time =
          ZonedDateTime.parse(
              words.group(1) + " " + words.group(3) + " " + zone,
              DateTimeFormatter.ofPattern("MMM d HH:mm:ss yyyy z", Locale.US));
      return Instant.EPOCH.until(time, ChronoUnit.NANOS);
    } catch (DateTimeParseException e) {
      return null;
    }
  }
}
