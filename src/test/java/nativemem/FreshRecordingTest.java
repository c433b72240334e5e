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

    Report report = Report.of(recording);
    assertThat(report.unfreedBy("Steady.keep")).isEqualTo(new Report.Held(1_000_000, 100));
    assertThat(report.unfreedBy("Steady.borrow").bytes()).isZero();
    assertThat(report.warnings()).isEmpty();
    assertThat(Cli.run(recording).firstLines(40)).contains("Steady.keep");
  }
}
