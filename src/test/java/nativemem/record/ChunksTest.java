package nativemem.record;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ending a chunk drops events, so it must not happen while a short-lived JVM does its work. */
class ChunksTest {
  private static final long SECOND = 1_000_000_000;

  @ParameterizedTest
  @CsvSource({"false, false, 1", "false, true, 5", "true, true, 60"})
  void theFirstEndsAfter(boolean testRun, boolean launched, long seconds) {
    Chunks chunks = new Chunks(testRun, launched);

    assertThat(chunks.isDue(seconds * SECOND - 1, 1 << 30)).isFalse();
    assertThat(chunks.isDue(seconds * SECOND, 1 << 30)).isTrue();
  }
}
