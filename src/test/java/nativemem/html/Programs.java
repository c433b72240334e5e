package nativemem.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.util.stream.Stream;

/** The browsers and drivers that are installed. Given those, Selenium downloads nothing. */
final class Programs {
  private static final String REQUIRED = "NATIVEMEM_REQUIRE_BROWSER";

  private Programs() {}

  /** One of these on the PATH. With none, the test is skipped, unless browsers are required. */
  static File find(String... names) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
        .filter(File::canExecute)
        .findFirst()
        .orElseGet(() -> skip(names[0] + " is not on the PATH"));
  }

  private static File skip(String reason) {
    assertThat(System.getenv(REQUIRED)).as(REQUIRED + " is set, but " + reason).isNull();
    System.err.println("Skipped a browser test: " + reason);
    return abort(reason);
  }
}
