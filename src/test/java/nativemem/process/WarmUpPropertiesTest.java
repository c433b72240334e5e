package nativemem.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import nativemem.findings.Diagnosis;
import nativemem.findings.ProcessFindings;
import nativemem.findings.process.Account;
import nativemem.findings.process.Growth;
import nativemem.profile.Part;
import nativemem.profile.ProcessHistory;
import nativemem.profile.ProcessHistory.Trait;
import nativemem.profile.ProcessReading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Simulated services that warm up, with or without one part that goes on growing. */
class WarmUpPropertiesTest {
  private static final long MIB = 1 << 20;
  private static final long SECOND = 1_000_000_000;

  /** About twice what a small Spring Boot service gains, in MiB. */
  private static final Map<Part, Integer> WARM_UP =
      Map.of(
          Part.CLASSES, 70,
          Part.CODE, 40,
          Part.THREAD_STACKS, 5,
          Part.MALLOC, 80,
          Part.ALLOCATOR, 30,
          Part.MAPPED_FILES, 5,
          Part.OTHER, 30);

  /** Garbage touches more of the heap all through, and a few MiB of noise are on every part. */
  private static List<Part> grown(Random random, Part planted, long plantedBytes) {
    double warmUpShare = 0.02 + 0.15 * random.nextDouble();
    long garbage = random.nextInt(800) * MIB;
    int count = 6 + random.nextInt(40);
    List<ProcessReading> readings = new ArrayList<>();
    for (int at = 0; at < count; at++) {
      double time = Math.pow((double) at / (count - 1), 2);
      double warmth = 1 - Math.exp(-time / warmUpShare);
      long gained = Math.round(time * (double) plantedBytes);
      Map<Part, Long> parts = new EnumMap<>(Part.class);
      WARM_UP.forEach(
          (part, size) -> parts.put(part, Math.round(warmth * size + random.nextInt(4)) * MIB));
      parts.put(Part.JAVA_HEAP, Math.round(time * (double) garbage));
      parts.merge(planted, gained, Long::sum);
      readings.add(
          new ProcessReading(
              Math.round(time * 600) * SECOND,
              parts,
              Map.of(),
              40 + (planted == Part.THREAD_STACKS ? gained / MIB * 4 : 0),
              Math.round(warmth * 30) * MIB + (planted == Part.JAVA_HEAP ? gained : 0),
              0));
    }
    ProcessHistory history =
        new ProcessHistory(
            readings, EnumSet.of(Trait.TIMED, Trait.MAPPED), 0L, null, null, 0, null);
    return Account.of(List.of(history), null).growths.stream().map(Growth::part).toList();
  }

  @ParameterizedTest
  @CsvSource({"1, 100, UNKNOWN", "1, 61, NONE", "40, 100, GROWTH"})
  void twoReadingsCannotTellIfTheFirstIsFromWarmUp(
      long firstSecond, long lastMib, Diagnosis expected) {
    List<ProcessReading> readings =
        List.of(
            new ProcessReading(
                firstSecond * SECOND, Map.of(Part.MALLOC, 60 * MIB), Map.of(), 40L, null, 0),
            new ProcessReading(
                60 * SECOND, Map.of(Part.MALLOC, lastMib * MIB), Map.of(), 40L, null, 0));
    Account account =
        Account.of(
            List.of(
                new ProcessHistory(
                    readings, EnumSet.of(Trait.TIMED, Trait.MAPPED), 0L, null, null, 0, null)),
            null);

    assertThat(ProcessFindings.diagnosis(account, ProcessFindings.alone(account)))
        .isEqualTo(expected);
  }

  @Test
  void warmUpAloneIsNoFinding() {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      assertThat(grown(random, Part.OTHER, 0)).as("round %d", round).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = "CODE", mode = EnumSource.Mode.EXCLUDE)
  void thePartThatGoesOnGrowingIsTheOnlyFinding(Part planted) {
    Random random = new Random(2);
    for (int round = 0; round < 200; round++) {
      assertThat(grown(random, planted, (600 + random.nextInt(2000)) * MIB))
          .as("round %d", round)
          .containsExactly(planted);
    }
  }
}
