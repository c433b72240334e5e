package nativemem.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import nativemem.Cli;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A short, seeded stand-in for the fuzzer: damage gives a report or a plain error. */
class CorruptionTest {
  private static final int HEADER_BYTES = 68;

  @ParameterizedTest
  @ValueSource(strings = {"intact", "odd-names", "resumed", "steady-jfrsync"})
  void changedBytesNeverCauseAnInternalError(String name) throws IOException {
    byte[] original = TestData.bytes(name);
    Random random = new Random(1);
    for (int round = 0; round < 40; round++) {
      byte[] bytes = original.clone();
      int at = random.nextInt(round % 4 == 0 ? HEADER_BYTES : bytes.length);
      // Runs of set bits make the huge lengths and ids that a single flip rarely does.
      int end = Math.min(bytes.length, at + 1 + random.nextInt(9));
      Arrays.fill(bytes, at, end, (byte) (random.nextBoolean() ? 0xff : random.nextInt()));

      Cli run = Cli.runWithInput(bytes, "-", "--top", 3);

      assertThat(run.exitCode()).as("round %d", round).isIn(0, 1);
      assertThat(run.err()).as("round %d", round).doesNotContain("Internal error", "Out of memory");
      ScannerFuzzer.fuzzerTestOneInput(bytes);
    }
  }

  @Test
  void aCutIsNeverSilent() throws IOException {
    byte[] whole = TestData.bytes("intact");
    for (int length = 1; length < whole.length; length += 1 + length / 8) {
      Cli run = Cli.runWithInput(Arrays.copyOf(whole, length), "-", "--format", "json");

      assertThat(run.err()).as("%d bytes", length).isNotEmpty().doesNotContain("Internal error");
    }
  }
}
