package nativemem.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import nativemem.Cli;
import nativemem.Synthetic;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The gate counts the application's unfreed bytes alone. */
class MaxUnfreedTest {
  @TempDir Path scratch;

  private Path recording() throws IOException {
    return new Synthetic(10)
        .keep(1, 2048, Synthetic.UNSAFE + "com.acme.Cache#load:7")
        .hold(2, 3, 1_000_000, Synthetic.UNSAFE + "com.acme.Cache#borrow:9")
        .keep(4, 1_000_000, "libjvm.so!Compile::Optimize")
        .writeIn(scratch);
  }

  @ParameterizedTest
  @CsvSource({"2048, 0", "2k, 0", "0.5MiB, 0", "2047, 3", "0, 3"})
  void failsOnlyAboveTheLimitAndStillWritesTheReport(String limit, int exitCode)
      throws IOException {
    Cli run = Cli.run(recording(), "--max-unfreed", limit);

    assertThat(run.exitCode()).isEqualTo(exitCode);
    assertThat(run.out()).contains("Cache.load");
  }

  @Test
  void collapsedOutputIsGatedToo() throws IOException {
    Cli run = Cli.run(recording(), "--max-unfreed=1k", "--format=collapsed");

    assertThat(run.exitCode()).isEqualTo(3);
    assertThat(run.err()).contains("2,048 unfreed bytes");
  }

  @Test
  void suppressedBytesDoNotCount() throws IOException {
    Path rules = Files.writeString(scratch.resolve("lsan.supp"), "leak:Cache.load");

    assertThat(Cli.run(recording(), "--max-unfreed=0", "--suppress", rules).exitCode()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"zip-leak-ratelimit", "resumed", "sampled-4.0"})
  void weakenedFiguresDecideNothing(String name) {
    Cli run = Cli.run(TestData.recording(name), "--max-unfreed=1t");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("cannot be decided");
  }
}
