package nativemem.render;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Numbers at the edges where their unit or their digits change. */
class UnitsTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0 B",
    "1023, 1023 B",
    "1024, 1 KiB",
    "3021, 2.95 KiB",
    "10235, 10 KiB",
    "1048575, 1 MiB",
    "-1536, -1.5 KiB",
    "9223372036854775807, 8 EiB"
  })
  void sizes(long bytes, String text) {
    assertThat(Units.size((double) bytes)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"0|0", "999|999", "1000|1,000", "-100|-100", "-1234567|-1,234,567"})
  void counts(long number, String text) {
    assertThat(Units.count(number)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"0, 0.0%", "0.0001, <0.1%", "0.1234, 12.3%", "1, 100.0%", "-0.5, -50.0%"})
  void percentages(double share, String text) {
    assertThat(Units.percent(share)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "0.004, 4 ms",
    "0.9999, 1 s",
    "2.094, 2.09 s",
    "119, 119 s",
    "150, 2.5 min",
    "86400, 24 h"
  })
  void durations(double seconds, String text) {
    assertThat(Units.duration(seconds)).isEqualTo(text);
  }

  @Test
  void slowGrowthIsGivenPerHour() {
    assertThat(Units.rate(2048)).isEqualTo("+2 KiB/s");
    assertThat(Units.rate(10)).isEqualTo("+35.2 KiB/h");
  }

  @Test
  void aSparklineKeepsAShortSpike() {
    assertThat(Units.sparkline(new double[] {0, 0, 70, 0, 30, 30}, 3)).isEqualTo("▁█▄");
    assertThat(Units.sparkline(new double[] {0, 0}, 2)).isEqualTo("▁▁");
  }
}
