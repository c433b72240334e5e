package nativemem;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nativemem.cli.Main;

/** The command line in a JVM of its own, for what only a whole process shows. */
public final class ChildJvm {
  private ChildJvm() {}

  public static ProcessBuilder command(List<String> jvmOptions, Object... arguments) {
    List<String> command = new ArrayList<>();
    command.addAll(
        List.of(Recorder.JAVA.toString(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    ProcessBuilder builder = new ProcessBuilder(command);
    // The JVM announces these on standard error.
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    return builder;
  }

  /** Standard error is read last: its few lines fit in the pipe meanwhile. */
  public static Cli run(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.start();
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Cli(process.waitFor(), out, err);
  }
}
