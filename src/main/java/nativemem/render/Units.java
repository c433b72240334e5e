package nativemem.render;

import java.math.BigDecimal;

/** Numbers as reports print them, the same in every locale. */
public final class Units {
  private static final String[] SIZE_UNITS = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  private static final String BARS = "▁▂▃▄▅▆▇█";

  private Units() {}

  /** Three significant digits in binary units, as in {@code 2.95 KiB}. */
  public static String size(double bytes) {
    double value = Math.abs(bytes);
    int unit = 0;
    while (Math.round(value) >= 1024 && unit < SIZE_UNITS.length - 1) {
      value /= 1024;
      unit++;
    }
    return (bytes <= -0.5 ? "-" : "")
        + decimal(value, unit == 0 ? 0 : significantDecimals(value))
        + " "
        + SIZE_UNITS[unit];
  }

  /** A size with its sign. */
  static String change(double bytes) {
    return (bytes >= 0.5 ? "+" : "") + size(bytes);
  }

  public static String count(long number) {
    StringBuilder digits = new StringBuilder(Long.toString(number));
    for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  static String percent(double share) {
    long tenths = Math.round(Math.abs(share) * 1000);
    return tenths == 0 && share != 0
        ? "<0.1%"
        : (share < 0 ? "-" : "") + count(tenths / 10) + "." + tenths % 10 + "%";
  }

  static String duration(double seconds) {
    if (Math.round(seconds * 1000) < 1000) {
      return Math.round(seconds * 1000) + " ms";
    }
    double value = seconds < 120 ? seconds : seconds < 7200 ? seconds / 60 : seconds / 3600;
    return decimal(value, significantDecimals(value))
        + (seconds < 120 ? " s" : seconds < 7200 ? " min" : " h");
  }

  /** Growth per second or, if that is too slow to read, per hour. */
  static String rate(double bytesPerSecond) {
    return Math.abs(bytesPerSecond) >= 1024
        ? change(bytesPerSecond) + "/s"
        : change(bytesPerSecond * 3600) + "/h";
  }

  /** Bars from zero to the highest value. Each shows the highest of the values that it covers. */
  static String sparkline(double[] values, int width) {
    double highest = 0;
    for (double value : values) {
      highest = Math.max(highest, value);
    }
    int bars = Math.min(width, values.length);
    StringBuilder line = new StringBuilder();
    for (int bar = 0; bar < bars; bar++) {
      double value = 0;
      for (int i = bar * values.length / bars; i < (bar + 1) * values.length / bars; i++) {
        value = Math.max(value, values[i]);
      }
      line.append(
          BARS.charAt(highest == 0 ? 0 : (int) Math.round(value / highest * (BARS.length() - 1))));
    }
    return line.toString();
  }

  private static int significantDecimals(double value) {
    return value < 10 ? 2 : value < 100 ? 1 : 0;
  }

  /** Not String.format, which takes longer to start than a small report takes to write. */
  private static String decimal(double value, int decimals) {
    return BigDecimal.valueOf(Math.round(value * Math.pow(10, decimals)), decimals)
        .stripTrailingZeros()
        .toPlainString();
  }
}
