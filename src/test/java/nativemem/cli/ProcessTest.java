package nativemem.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedOutputStream;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import nativemem.ChildJvm;
import nativemem.Cli;
import nativemem.Synthetic;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a process of its own shows: its locale, its heap and its real streams. */
class ProcessTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({"tr, TR, Asia/Kolkata, markdown", "ar, EG, America/St_Johns, json"})
  void theBytesAreTheSameInEveryLocaleAndTimeZone(
      String language, String country, String zone, String format) throws Exception {
    Object[] arguments = {TestData.recording("shapes"), "--format", format, "--measure=unfreed"};
    ProcessBuilder command =
        ChildJvm.command(
            List.of(
                "-Duser.language=" + language,
                "-Duser.country=" + country,
                "-Duser.timezone=" + zone,
                "-Dfile.encoding=US-ASCII",
                "-Dline.separator=\r\n"),
            arguments);
    command.environment().put("LC_ALL", "C");

    Cli run = ChildJvm.run(command);

    assertThat(run.out()).contains("Shapes.grow");
    assertThat(run).isEqualTo(Cli.run(arguments));
  }

  @Test
  void aClosedPipeEndsQuietly() throws Exception {
    Process process =
        ChildJvm.command(List.of(), TestData.recording("zip-leak"), "--format=collapsed").start();
    process.getInputStream().close();

    assertThat(process.getErrorStream()).isEmpty();
    assertThat(process.waitFor()).isZero();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsAnError() throws Exception {
    Cli run =
        ChildJvm.run(
            ChildJvm.command(List.of(), TestData.recording("intact"))
                .redirectOutput(new File("/dev/full")));

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("standard output", "free space");
  }

  @Test
  void anUnusableTemporaryFolderIsExplained() throws Exception {
    Cli run =
        ChildJvm.run(
            ChildJvm.command(
                List.of("-Djava.io.tmpdir=" + scratch.resolve("missing")),
                TestData.recording("intact")));

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("temporary folder");
  }

  @Test
  void memoryFollowsLiveBlocksAndRunningOutIsAPlainMessage() throws Exception {
    Synthetic freed = new Synthetic(1_000_000);
    Synthetic kept = new Synthetic(1_000_000);
    for (int millis = 0; millis < 600_000; millis++) {
      freed.hold(millis, millis, 100, "app!f");
      kept.keep(millis, 100, "app!f");
    }

    Cli fits = ChildJvm.run(ChildJvm.command(List.of("-Xmx20m"), freed.writeIn(scratch)));
    Cli overflows = ChildJvm.run(ChildJvm.command(List.of("-Xmx20m"), kept.writeIn(scratch)));

    assertThat(fits.out()).as(fits.err()).contains("600,000 calls");
    assertThat(overflows.exitCode()).isEqualTo(1);
    assertThat(overflows.err()).hasLineCount(1).contains("Out of memory", "-Xmx");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void anInterruptWhileUnpackingIsSilentAndLeavesNothing(@TempDir Path temporary) throws Exception {
    Path archive = scratch.resolve("many.zip");
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
      for (int entry = 0; entry < 30_000; entry++) {
        zip.putNextEntry(new ZipEntry(entry + ".txt"));
      }
    }
    Process process = ChildJvm.command(List.of("-Djava.io.tmpdir=" + temporary), archive).start();
    while (process.isAlive() && temporary.toFile().list().length < 200) {
      Thread.sleep(2);
    }
    process.toHandle().destroy();

    assertThat(process.getErrorStream()).isEmpty();
    assertThat(process.waitFor()).isEqualTo(143);
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void aRuntimeThatLacksModulesIsExplained() throws Exception {
    Cli run =
        ChildJvm.run(
            ChildJvm.command(
                List.of("--limit-modules", "java.base"), TestData.recording("intact")));

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("lacks java.desktop", "JAVA_HOME");
  }

  @Test
  void noTemporaryFileIsLeftBehind() throws Exception {
    Cli run =
        ChildJvm.run(
            ChildJvm.command(
                List.of("-Djava.io.tmpdir=" + scratch), TestData.recording("steady-jfrsync")));

    assertThat(run.exitCode()).isZero();
    assertThat(scratch).isEmptyDirectory();
  }
}
