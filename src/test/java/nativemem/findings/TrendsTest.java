package nativemem.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import nativemem.Cli;
import nativemem.Report;
import nativemem.Synthetic;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only growth suggests a leak, so the other courses of live bytes must not be called that. */
class TrendsTest {
  private static final String SITE = Synthetic.UNSAFE + "com.acme.Cache#load:7";
  private static final int MINUTE = 60_000;

  @TempDir Path scratch;

  private final Synthetic minute = new Synthetic(MINUTE);

  @ParameterizedTest
  @CsvSource({
    "Shapes.grow, growing",
    "Shapes.setUp, set up once",
    "Shapes.warmCache, levelled off",
    "Shapes.fillAndFlush, rises and falls",
    "Shapes.descend, only recent",
  })
  void plantedShapesAreRecognised(String function, String trend) {
    assertThat(
            Report.of(TestData.recording("shapes"), "--top", 20)
                .site(function)
                .get("trend")
                .asText())
        .isEqualTo(trend);
  }

  @Test
  void aGrowingSiteLeadsAndALargerOneThatWasSetUpOnceDoesNot() {
    assertThat(Cli.run(TestData.recording("shapes")).firstLines(10))
        .containsSubsequence("**Leak:**", "Shapes.grow")
        .doesNotContain("Shapes.setUp");
  }

  @ParameterizedTest
  @CsvSource({"0, 100", "0, 5000", "0, 10000", "30000, 100", "45000, 100"})
  void aLeakGrowsAtItsRateWheneverItStarts(int start, int period) throws IOException {
    for (int millis = start + period / 2; millis < MINUTE; millis += period) {
      minute.keep(millis, 10L * period, SITE);
    }

    assertGrowsBy(10_000);
  }

  @Test
  void aLeakShowsUnderALargeSetUpAtTheSameSite() throws IOException {
    minute.keep(0, 10_000_000, SITE);
    for (int millis = 0; millis < MINUTE; millis += 100) {
      minute.keep(millis, 1_000, SITE);
    }

    assertGrowsBy(10_000);
  }

  @Test
  void aLeakShowsUnderBuffersThatEachCollectionFrees() throws IOException {
    for (int millis = 0; millis < MINUTE; millis += 100) {
      minute.keep(millis, 1_000, SITE);
      holdAtMostToTheEnd(millis, (millis / 7_000 + 1) * 7_000, 5_000);
    }

    assertGrowsBy(10_000);
  }

  @Test
  void aLeakShowsBesideFarLargerBlocksInUse() throws IOException {
    for (int millis = 0; millis < MINUTE; millis += 100) {
      minute.keep(millis, 1_000, SITE).hold(millis, millis + 30, 50_000_000, SITE);
    }

    assertGrowsBy(10_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
  void aCacheOfConstantSizeIsNotGrowing(int seed) throws IOException {
    Random random = new Random(seed);
    for (int millis = 0; millis < MINUTE; millis += 100) {
      holdAtMostToTheEnd(millis, millis + 5_000, 500 + random.nextInt(1_000));
    }

    assertThat(site().get("trend").asText()).isIn("levelled off", "set up once");
  }

  @ParameterizedTest
  @ValueSource(ints = {3_100, 7_000, 13_000, 21_000, 35_000})
  void buffersThatEachCollectionFreesAreNotGrowing(int period) throws IOException {
    for (int millis = 0; millis < MINUTE; millis += 100) {
      holdAtMostToTheEnd(millis, (millis / period + 1) * period, 1_000);
    }

    assertThat(site().get("trend").asText()).isEqualTo("rises and falls");
  }

  private void holdAtMostToTheEnd(int from, int to, int size) {
    if (to < MINUTE) {
      minute.hold(from, to, size, SITE);
    } else {
      minute.keep(from, size, SITE);
    }
  }

  private void assertGrowsBy(long bytesPerSecond) throws IOException {
    JsonNode site = site();
    assertThat(site.get("trend").asText()).isEqualTo("growing");
    assertThat(site.get("bytesPerSecond").asLong()).isCloseTo(bytesPerSecond, withinPercentage(25));
  }

  private JsonNode site() throws IOException {
    return Report.of(minute.writeIn(scratch)).site("Cache.load");
  }
}
