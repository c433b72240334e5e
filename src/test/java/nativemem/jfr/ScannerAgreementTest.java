package nativemem.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nativemem.Everything;
import nativemem.Synthetic;
import nativemem.TestData;
import nativemem.profile.Frame;
import nativemem.profile.Profile;
import nativemem.profile.Stacks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scanner is held to the JDK's own reader, stack for stack. */
class ScannerAgreementTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "zip-leak", "shapes", "sizes-64k", "steady-nofree", "steady-no-cstack", "steady-jfrsync",
            "steady-jfrsync-25",
        "late-free", "straddle-chunks", "two-processes", "resumed", "profiler-4.0", "profiler-4.2",
            "tsc-clock",
        "c-program-stripped", "deep-stack", "odd-names"
      })
  void bothReadersGiveTheSameProfile(String name) throws IOException {
    assertAgree(TestData.unpacked(name, scratch));
  }

  @Test
  void bothReadersDecodeNumbersOfEveryLength() throws IOException {
    Synthetic recording = new Synthetic(100).on("größe 内存");
    for (int bits = 0; bits < Long.SIZE; bits++) {
      recording.malloc(
          bits, 1L << bits, 1L << (bits % 44), "app!größe < a.B#c:" + (1 << (bits % 20)));
      recording.free(bits + 1, bits % 2 == 0 ? 1L << bits : ~(1L << bits));
    }

    assertAgree(recording.writeIn(scratch));
  }

  private static void assertAgree(Path file) throws IOException {
    Profile scanned = read(file, true);
    Profile reference = read(file, false);

    assertThat(byStack(scanned)).isNotEmpty().isEqualTo(byStack(reference));
    assertThat(scanned)
        .usingRecursiveComparison()
        .ignoringFields("stacks", "costs", "liveChanges", "lives")
        .isEqualTo(reference);
  }

  private static Profile read(Path file, boolean useScanner) throws IOException {
    return new Recordings(List.of(new Source("input", file)), List.of(), read -> {}, useScanner)
        .replay(new Everything(), null, false);
  }

  /** Without ids, which the readers hand out in different orders. */
  private static Map<List<Frame>, List<?>> byStack(Profile profile) {
    Map<List<Frame>, List<?>> byStack = new HashMap<>();
    Stacks stacks = profile.stacks();
    for (int stack = 0; stack < stacks.count(); stack++) {
      List<Frame> frames = new ArrayList<>();
      for (int node = stacks.leaves()[stack]; node != 0; node = stacks.parents()[node]) {
        frames.add(stacks.frame(node));
      }
      int[] row = {stack};
      if (profile.usage(row).allocated().samples() > 0) {
        byStack.put(
            frames,
            List.of(
                List.of(profile.usage(row).amounts()),
                Arrays.toString(profile.live(row)),
                Arrays.toString(profile.lives().strandedBytes().sum(row))));
      }
    }
    return byStack;
  }
}
