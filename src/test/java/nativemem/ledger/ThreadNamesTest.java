package nativemem.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import nativemem.Cli;
import nativemem.Report;
import nativemem.Synthetic;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A thread's name is printed only as far as an allowlist accepts it. */
class ThreadNamesTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"markdown", "html", "json"})
  void realNamesKeepTheirSecrets(String format) {
    assertThat(
            Cli.run(
                    TestData.recording("private-thread-names"),
                    "--format",
                    format,
                    "--top=99",
                    "--max-bytes=0")
                .out())
        .contains("OkHttp")
        .doesNotContain("SECRET", "alice", "octocat");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "grpc-default-worker-3 | grpc-default-worker-3",
        "ForkJoinPool.commonPool-worker-1 | ForkJoinPool…",
        "invoice-worker-2 | invoice-worker-2",
        "worker-margaret | worker-…",
        "session 9f8e7d6c5b4a | session 9…",
        "job-4111111111111111 | job-…",
        "RMI TCP Connection(4)-10.1.2.3 | RMI TCP Connection(4)-10…",
        "reader sk_live_abcdef | reader …",
        "пароль | …",
      })
  void aNameEndsAtItsFirstUnknownPart(String name, String printed) throws IOException {
    assertThat(printed(name)).containsExactly(printed);
  }

  @Test
  void aPoolKeepsItsPort() throws IOException {
    assertThat(printed("http-nio-8080-exec-1", "http-nio-8080-exec-2", "http-nio-8080-exec-10"))
        .containsExactly("http-nio-8080-exec-*");
  }

  private List<String> printed(String... names) throws IOException {
    Synthetic recording = new Synthetic(10);
    for (String name : names) {
      recording.on(name).keep(1, 10, Synthetic.UNSAFE + "com.acme.InvoiceService#send:1");
    }
    return Report.of(recording.writeIn(scratch))
        .json()
        .at("/threads/rows")
        .findValuesAsText("name");
  }
}
