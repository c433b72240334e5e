package nativemem;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Collectors;
import nativemem.cli.Console;
import nativemem.cli.Main;
import org.apache.commons.lang3.ArrayUtils;

/** One run of the real command line, in this process. */
public record Cli(int exitCode, String out, String err) {
  /** Arguments may be paths or numbers. */
  public static Cli run(Object... arguments) {
    return runWithInput(new byte[0], arguments);
  }

  public static Cli runWithInput(byte[] standardInput, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    String[] args = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    int exitCode =
        Main.run(
            args,
            new Console(new ByteArrayInputStream(standardInput), out, new PrintWriter(err), false));
    return new Cli(exitCode, out.toString(StandardCharsets.UTF_8), err.toString());
  }

  /** The JSON report of a run that must succeed. */
  public static JsonNode jsonOf(Object... arguments) {
    Cli run = run(ArrayUtils.addAll(arguments, "--format", "json"));
    assertThat(run.exitCode).as(run.err).isZero();
    return run.json();
  }

  public JsonNode json() {
    try {
      return new ObjectMapper().readTree(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String firstLines(int count) {
    return out.lines().limit(count).collect(Collectors.joining("\n"));
  }
}
