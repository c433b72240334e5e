package nativemem;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole way from a running program to a report, on the JDK that runs the tests. */
class FreshRecordingTest {
  @Test
  void findsThePlantedBytes(@TempDir Path scratch) throws Exception {
    Path recording =
        Recorder.of("com.example.planted.Steady", scratch).record(Recorder.JAVA, "nativemem", 100);

    assertThat(Cli.run(recording).firstLines(40)).contains("Steady.keep");
    assertThat(Cli.run(recording, "--format", "collapsed", "--measure", "unfreed").out().lines())
        .anyMatch(line -> line.contains("Steady.keep") && line.endsWith(" 1000000"))
        .noneMatch(line -> line.contains("Steady.borrow") && line.endsWith("0000"));
  }
}
