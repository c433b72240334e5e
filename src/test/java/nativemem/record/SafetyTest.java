package nativemem.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import nativemem.Cli;
import nativemem.Recorder;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Whatever goes wrong, the target is left as it was, and no file is lost. */
@EnabledOnOs(OS.LINUX)
class SafetyTest {
  private static Path classes;

  @TempDir Path scratch;

  @BeforeAll
  static void compile(@TempDir Path shared) throws IOException {
    classes = Recorder.of("com.example.growth.Service", shared).folder();
  }

  private Path folder() {
    return scratch.resolve("recorded");
  }

  private Child service(String way, String... options) throws Exception {
    Child service = Child.of(Child.service(classes, way, 400, scratch, options), scratch);
    service.awaitLine("ready");
    return service;
  }

  private void assertRefused(Child target, String cause) throws IOException {
    String before = target.out();
    Cli run = Cli.run("record", "-o", folder(), "--duration", "1s", target.process.pid());
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains(cause);
    assertThat(target.process.isAlive()).isTrue();
    assertThat(target.out()).isEqualTo(before);
    assertThat(folder()).doesNotExist();
  }

  private static boolean isRecording(Child target, Path file) throws IOException {
    return new Proc(target.process.pid()).hasOpen(file);
  }

  @Test
  void leavesAProcessThatIsNoJvmRunning() throws IOException {
    try (Child sleep = Child.of(List.of("sleep", "600"), scratch)) {
      assertRefused(sleep, "not a HotSpot JVM");
      // A signal that it blocks would not end it, but would be pending.
      assertThat(new Proc(sleep.process.pid()).read("status")).containsPattern("ShdPnd:\\s+0+\n");
    }
  }

  @Test
  void drawsNoThreadDumpFromAJvmWithAttachTurnedOff() throws Exception {
    for (String counters : List.of("-XX:+UsePerfData", "-XX:-UsePerfData")) {
      try (Child service = service("nothing", "-XX:+DisableAttachMechanism", counters)) {
        assertRefused(service, "Attaching is turned off");
      }
    }
  }

  @Test
  void seesThatAttachIsTurnedOffInAFileOfOptions() throws Exception {
    Path options = Files.writeString(scratch.resolve("options"), "-XX:+DisableAttachMechanism\n");
    try (Child service = service("nothing", "-XX:-UsePerfData", "-XX:VMOptionsFile=" + options)) {
      assertRefused(service, "Attaching is turned off");
    }
  }

  @Test
  void stopsTheProfilerOfASuspendedJvmOnceThatIsResumed() throws Exception {
    try (Child service = service("nothing");
        Child record = Child.record(folder(), service.process.pid())) {
      Child.awaitReading(folder());
      Proc jvm = new Proc(service.process.pid());
      jvm.signal("STOP");
      record.terminate();
      assertThat(record.exitCode()).as(record.err()).isZero();
      assertThat(record.err()).contains("is suspended");
      jvm.signal("CONT");
      Child.await("it stops", () -> !isRecording(service, folder().resolve(jvm.pid + ".jfr")));
    }
  }

  @Test
  void saysSoIfALaunchedJvmRefusesToStopRecording() throws Exception {
    List<String> command =
        Child.service(classes, "nothing", 1, scratch, "-XX:-EnableDynamicAgentLoading");
    try (Child record =
        Child.record(folder(), "--", "sh", "-c", "trap '' TERM; \"$@\"", "sh", command)) {
      record.awaitLine("ready");
      record.terminate();
      Child.await("the report", () -> record.err().contains("runs on"));
      assertThat(record.err()).contains("did not accept the request to stop");
      assertThat(Cli.jsonOf(folder()).at("/process/traits").toString()).doesNotContain("hooked");
    }
  }

  @Test
  void aStartThatLosesARaceNamesTheOtherSession() throws Exception {
    try (Child service = service("nothing");
        Child record = Child.record(folder(), service.process.pid())) {
      Child.awaitReading(folder());
      Proc jvm = new Proc(service.process.pid());
      Profiler late =
          new Profiler(
              jvm,
              ProfilerLibrary.unpackFor(jvm).path(),
              new Exchange(scratch.toString(), scratch));
      Request request = new Request(null, Duration.ofSeconds(1), 0, 1, false);
      assertThatThrownBy(() -> late.start(request, "late.jfr"))
          .hasMessageContaining("already at work");
      assertThat(isRecording(service, folder().resolve(jvm.pid + ".jfr")))
          .as(record.err())
          .isTrue();
    }
  }

  @Test
  void leavesAnEmptyFolderThatItDidNotMake() throws IOException {
    Files.createDirectory(folder());
    assertThat(Cli.run("record", "-o", folder(), "--", "true").exitCode()).isEqualTo(1);
    assertThat(folder()).isEmptyDirectory();
  }

  @Test
  void leavesAnotherSessionAloneWhateverItsLibraryIsCalled() throws Exception {
    Path library = Files.copy(classes.resolve("libasyncProfiler.so"), scratch.resolve("agent.so"));
    Path theirs = scratch.resolve("theirs.jfr");
    try (Child service =
        service("nothing", "-agentpath:" + library + "=start,nativemem,file=" + theirs)) {
      assertRefused(service, "already at work");
      assertThat(isRecording(service, theirs)).isTrue();
    }
  }

  @Test
  void overwritesNothing() throws IOException {
    Path report = Files.writeString(Files.createDirectory(folder()).resolve("report.md"), "mine");
    Cli run = Cli.run("record", "-o", folder(), "--", "true");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("nothing is overwritten");
    assertThat(report).hasContent("mine");
  }

  @Test
  void stopsTheProfilerIfWeAreKilledAndCanStartAgain() throws Exception {
    try (Child service = service("nothing");
        Child record = Child.record(folder(), service.process.pid())) {
      Path recording = folder().resolve(service.process.pid() + ".jfr");
      Child.awaitReading(folder());
      assertThat(isRecording(service, recording)).isTrue();
      assertThat(Files.getPosixFilePermissions(folder()))
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));

      record.process.destroyForcibly();
      Child.await("the profiler stops", () -> !isRecording(service, recording));

      Cli again =
          Cli.run(
              "record",
              "-o",
              scratch.resolve("again"),
              "--duration",
              "0.2s",
              service.process.pid());
      assertThat(again.exitCode()).as(again.err()).isZero();
      assertThat(new Proc(service.process.pid()).libraries())
          .filteredOn(library -> library.contains("asyncProfiler"))
          .hasSize(1);
    }
  }

  @Test
  void stopsAtTheSizeLimitAndThenPassesNoCheck() throws Exception {
    try (Child service = service("nothing")) {
      Cli run =
          Cli.run("record", "-o", folder(), "--check", "--max-size", "1k", service.process.pid());
      assertThat(run.err()).contains("size limit, 1 KiB", "cannot be decided");
      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(isRecording(service, folder().resolve(service.process.pid() + ".jfr"))).isFalse();
    }
  }

  @Test
  void namesTheLeakOfATargetThatIsKilled() throws Exception {
    try (Child service = service("malloc");
        Child record = Child.record(folder(), "--check", service.process.pid())) {
      service.sendLine();
      Child.await("a few readings", () -> Child.count(folder(), ".txt.gz") >= 5);
      service.process.destroyForcibly();
      assertThat(record.exitCode()).as(record.out() + record.err()).isEqualTo(3);
      assertThat(record.out()).contains("Service.cacheThumbnails");
    }
  }
}
