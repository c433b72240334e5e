package nativemem.record;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.jna.Native;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import nativemem.ChildJvm;
import nativemem.Cli;
import nativemem.Recorder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A launched command behaves as it would without us. */
@EnabledOnOs(OS.LINUX)
class LaunchTest {
  @TempDir Path scratch;

  private Path folder() {
    return scratch.resolve("recorded");
  }

  @Test
  void keepsItsStreamsEnvironmentAndExitCode() throws Exception {
    String script =
        "cat; echo \"$COLOUR $LD_PRELOAD $JAVA_TOOL_OPTIONS\"; echo problem >&2; exit 7";
    ProcessBuilder command =
        ChildJvm.command(List.of(), "record", "-o", folder(), "--", "sh", "-c", script);
    command.environment().put("COLOUR", "teal");
    command.environment().put("JAVA_TOOL_OPTIONS", "-Dtheirs=1");
    // The loader says that there is no such library, and goes on.
    command.environment().put("LD_PRELOAD", "libjemalloc-absent.so");
    try (Child record = new Child(command, scratch)) {
      record.sendLine();
      record.process.getOutputStream().close();
      assertThat(record.exitCode()).isEqualTo(7);
      assertThat(record.out())
          .startsWith("\nteal libstdc++.so.6:libjemalloc-absent.so -Dtheirs=1 -agentpath:")
          .hasLineCount(2);
      assertThat(record.err()).contains("problem\n", "Nothing was recorded");
    }
  }

  @Test
  void readsADescriptorThatItsArgumentsName() throws Exception {
    ProcessBuilder command =
        ChildJvm.command(List.of(), "record", "-o", folder(), "--", "cat", "/dev/fd/7");
    command.command().addAll(0, List.of("sh", "-c", "echo piped | \"$@\" 7<&0 </dev/null", "sh"));
    try (Child record = new Child(command, scratch)) {
      record.exitCode();
      assertThat(record.out()).as(record.err()).isEqualTo("piped\n");
    }
  }

  @Test
  void getsOurSignals() throws Exception {
    String script =
        "trap 'exit 42' TERM; trap 'echo rotated' USR1; sleep 0.2; echo ready; while :; do sleep 0.1; done";
    try (Child record = Child.record(folder(), "--", "sh", "-c", script)) {
      record.awaitLine("ready");
      new Proc(record.process.pid()).signal("USR1");
      record.awaitLine("rotated");
      assertThat(record.err()).as("the recording goes on").isEmpty();
      record.terminate();
      assertThat(record.exitCode()).isEqualTo(42);
    }
  }

  @Test
  void recordsEachJvmToItsOwnFileAndNoneAfterTheEnd() throws Exception {
    String script = "\"$0\" -version; \"$0\" -version; echo ready; read -r line; \"$0\" -version";
    ProcessBuilder command =
        ChildJvm.command(
            List.of(),
            "record",
            "-o",
            folder(),
            "--",
            "sh",
            "-c",
            "trap '' TERM; " + script,
            Child.JAVA);
    try (Child record = new Child(command, scratch)) {
      record.awaitLine("ready");
      record.terminate();
      Child.await("the report", () -> record.err().contains("runs on"));
      record.sendLine();
      assertThat(record.exitCode()).as(record.err()).isZero();
      assertThat(Child.count(folder(), ".jfr")).isEqualTo(2);
      assertThat(record.out()).isEqualTo("ready\n");
    }
  }

  @Test
  void leavesABuildToolOutOfTheVerdict() throws Exception {
    // It leaks under the name of Maven's launcher, and then a JVM that does not leak runs.
    Path source = scratch.resolve("src/org/codehaus/plexus/classworlds/launcher/Launcher.java");
    Files.createDirectories(source.getParent());
    Files.writeString(
        source,
        """
        package org.codehaus.plexus.classworlds.launcher;
        public class Launcher {
          public static void main(String[] arguments) throws Exception {
            var kept = java.nio.ByteBuffer.allocateDirect(77_000_000);
            new ProcessBuilder(arguments).start().waitFor();
            java.lang.ref.Reference.reachabilityFence(kept);
          }
        }
        """);
    String main = "org.codehaus.plexus.classworlds.launcher.Launcher";
    Path classes = Recorder.of(scratch.resolve("src"), main, scratch).folder();
    try (Child record =
        Child.record(folder(), "--", Child.JAVA, "-cp", classes, main, Child.JAVA, "-version")) {
      assertThat(record.exitCode()).as(record.err()).isZero();
    }
    assertThat(Child.count(folder(), ".jfr")).isEqualTo(2);
    JsonNode report = Cli.jsonOf(folder());
    assertThat(report.at("/recording/inputs")).hasSize(1);
    assertThat(report.at("/totals/allocated/bytes").asLong()).isLessThan(77_000_000);
  }

  @Test
  void findsALeakInALibraryThatJnaOpensLater() throws Exception {
    Path zlib;
    try (Stream<Path> found =
        Files.find(Path.of("/usr/lib"), 2, (file, kind) -> file.endsWith("libz.so.1"))) {
      zlib = Files.copy(found.findFirst().orElseThrow(), scratch.resolve("libpacker.so"));
    }
    String classPath =
        Recorder.of("com.example.growth.ViaJna", scratch).folder()
            + File.pathSeparator
            + Path.of(Native.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (Child record =
        Child.record(
            folder(),
            "--check",
            "--",
            Child.JAVA,
            "-cp",
            classPath,
            "com.example.growth.ViaJna",
            zlib)) {
      record.awaitLine("ready");
      record.sendLine();
      record.process.getOutputStream().close();
      assertThat(record.exitCode()).as(record.err()).isEqualTo(3);
      assertThat(record.err()).contains("ViaJna.startCompressing").doesNotContain("never hooked");
    }
    assertThat(Cli.jsonOf(folder()).at("/findings/0/bytes").asLong())
        .isGreaterThan(70 * (256L << 10));
  }
}
