package nativemem.cli;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads sizes, times and patterns as people type them. */
final class Converters {
  private Converters() {}

  /** {@code 4096}, {@code 64k}, {@code 1.5MiB}: binary units, as async-profiler has them. */
  static final class Size implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      Matcher size =
          Pattern.compile("(?i)(\\d{1,18}(?:\\.\\d+)?) ?(?:([kmgt])i?)?b?").matcher(text);
      if (!size.matches()) {
        throw new TypeConversionException("'" + text + "' is not a size such as 4096, 64k or 1.5m");
      }
      int power =
          size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)) + 1;
      return Math.round(Double.parseDouble(size.group(1)) * (1L << (10 * power)));
    }
  }

  static final class Regex implements ITypeConverter<Pattern> {
    @Override
    public Pattern convert(String text) {
      try {
        return Pattern.compile(text);
      } catch (PatternSyntaxException e) {
        throw new TypeConversionException(
            "'" + text + "' is not a regular expression: " + e.getDescription());
      }
    }
  }

  /** Nanoseconds, from {@code 90}, {@code 500ms}, {@code 1.5s}, {@code 10m} or {@code 2h}. */
  static final class Time implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      Matcher time = Pattern.compile("(\\d{1,18}(?:\\.\\d+)?) ?(ms|s|min|m|h|)").matcher(text);
      if (!time.matches()) {
        throw new TypeConversionException("'" + text + "' is not a time such as 500ms, 30s or 10m");
      }
      double unit =
          switch (time.group(2)) {
            case "ms" -> 1e6;
            case "m", "min" -> 60e9;
            case "h" -> 3600e9;
            default -> 1e9;
          };
      return Math.round(Double.parseDouble(time.group(1)) * unit);
    }
  }
}
