package nativemem.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import nativemem.ChildJvm;
import nativemem.Recorder;

/** A process of a test's own, with its output in files. Closing it ends it and all below it. */
final class Child implements AutoCloseable {
  /** The targets' JVM: that of the tests, or another given as {@code -Drecord.java=PATH}. */
  static final String JAVA = System.getProperty("record.java", Recorder.JAVA.toString());

  private static final Duration PATIENCE = Duration.ofMinutes(2);

  final Process process;
  private final Path out;
  private final Path err;

  Child(ProcessBuilder command, Path scratch) throws IOException {
    out = Files.createTempFile(scratch, "out", ".log");
    err = Files.createTempFile(scratch, "err", ".log");
    process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  static Child of(List<String> command, Path scratch) throws IOException {
    return new Child(new ProcessBuilder(command), scratch);
  }

  /** Runs {@code record -o FOLDER}. An argument that is a list stands for its words. */
  static Child record(Path folder, Object... arguments) throws IOException {
    List<Object> words = new ArrayList<>(List.of("record", "-o", folder));
    for (Object argument : arguments) {
      words.addAll(argument instanceof List<?> list ? list : List.of(argument));
    }
    return new Child(ChildJvm.command(List.of(), words.toArray()), folder.getParent());
  }

  /** The command for {@code Service}, which grows in one way. */
  static List<String> service(
      Path classes, String way, int steps, Path scratch, String... options) {
    List<String> command = new ArrayList<>(List.of(JAVA, "-Xmx400m"));
    command.addAll(List.of(options));
    command.addAll(List.of("-cp", classes.toString(), "com.example.growth.Service"));
    command.addAll(List.of(way, Integer.toString(steps), scratch.toString()));
    return command;
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.call()) {
      assertThat(System.nanoTime()).as(what).isLessThan(deadline);
      Thread.sleep(20);
    }
  }

  static long count(Path folder, String suffix) throws IOException {
    if (!Files.exists(folder)) {
      return 0;
    }
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(suffix)).count();
    } catch (java.io.UncheckedIOException e) {
      return count(folder, suffix); // One of the profiler's replies has just been removed.
    }
  }

  /** Waits for a reading that is begun after this call. */
  static void awaitReading(Path folder) throws Exception {
    long before = count(folder, ".txt.gz");
    await("a reading", () -> count(folder, ".txt.gz") > before);
  }

  String out() throws IOException {
    return Files.readString(out);
  }

  String err() throws IOException {
    return Files.readString(err);
  }

  void awaitLine(String line) throws Exception {
    await(line, () -> out().lines().anyMatch(line::equals) || !process.isAlive());
    assertThat(out()).as(err()).contains(line);
  }

  void sendLine() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
  }

  void terminate() {
    process.toHandle().destroy();
  }

  int exitCode() throws InterruptedException {
    assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).as("it ends").isTrue();
    return process.exitValue();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
