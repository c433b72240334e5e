package nativemem.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.util.Optional;
import java.util.stream.Stream;

/** The browsers and drivers that are installed. Given those, Selenium downloads nothing. */
final class Programs {
  private static final String REQUIRED = "NATIVEMEM_REQUIRE_BROWSER";

  private Programs() {}

  /** One of these on the PATH. With none, the test is skipped. */
  static File optional(String... names) {
    return onPath(names)
        .orElseGet(
            () -> {
              System.err.println("Skipped a browser test: " + missing(names));
              return abort(missing(names));
            });
  }

  /** The same, except that the test fails where the environment says that browsers are required. */
  static File expected(String... names) {
    assertThat(onPath(names).isPresent() || System.getenv(REQUIRED) == null)
        .as(REQUIRED + " is set, but " + missing(names))
        .isTrue();
    return optional(names);
  }

  private static String missing(String... names) {
    return names[0] + " is not on the PATH";
  }

  private static Optional<File> onPath(String... names) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
        .filter(File::canExecute)
        .findFirst();
  }
}
