package nativemem.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import nativemem.Cli;
import nativemem.Recorder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The release archive, unpacked outside the checkout and run with an empty home folder. */
class ReleaseIT {
  private static final String VERSION = System.getProperty("release.version");
  private static final String NAME = "nativemem-report-" + VERSION;
  private static final String SAMPLE = "testdata/recordings/zip-leak.jfr.gz";

  @TempDir Path scratch;
  private Path release;
  private Path launcher;
  private Path home;

  @BeforeEach
  void unpack() throws Exception {
    Path folder = Files.createDirectory(scratch.resolve("my tools"));
    assertThat(
            Shell.run(scratch, Map.of(), "tar", "xzf", "target/" + NAME + ".tar.gz", "-C", folder)
                .exitCode())
        .isZero();
    release = folder.resolve(NAME);
    launcher = release.resolve("bin/nativemem-report");
    home = Files.createDirectory(scratch.resolve("home"));
  }

  @Test
  void concurrentFirstRunsThroughASymlinkShareOneArchive() throws Exception {
    Path link = Files.createSymbolicLink(scratch.resolve("link"), scratch.relativize(launcher));
    FutureTask<Shell> other = new FutureTask<>(() -> launch(home, link, release.resolve(SAMPLE)));
    new Thread(other).start();
    isTheReport(launch(home, link, release.resolve(SAMPLE)));
    isTheReport(other.get());
    assertThat(cached()).singleElement().asString().endsWith(".jsa");

    // -Xshare:on fails unless the archive is usable, and the JDK's own archive lacks this class.
    Path log = scratch.resolve("classes.log");
    isTheReport(
        Shell.run(
            scratch,
            environment(home, "-Xshare:on -Xlog:class+load:file=" + log),
            launcher,
            SAMPLE));
    assertThat(log).content().contains("ArrayBlockingQueue source: shared objects file");
  }

  @Test
  void anUnusableArchiveIsIgnoredInSilence() throws Exception {
    launch(home, launcher, "--version");
    Path archive = cached().get(0);
    Files.delete(archive);
    Files.writeString(archive, "made by another JDK".repeat(1000));
    isTheReport(launch(home, launcher, SAMPLE));
  }

  @Test
  void aHomeThatCannotBeWrittenIsNoObstacle() throws Exception {
    // A file, since no permission stops root from writing to a folder.
    isTheReport(launch(Files.createFile(scratch.resolve("not a folder")), launcher, SAMPLE));
  }

  @Test
  void theOptionsOfTheUsersServiceAreNotOurs() throws Exception {
    String fatal = "-agentpath:/no/such/profiler.so";
    Map<String, Object> environment =
        new HashMap<>(environment(Files.createFile(scratch.resolve("no cache")), ""));
    for (String name :
        List.of("JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
      environment.put(name, fatal);
    }
    isTheReport(Shell.run(scratch, environment, launcher, SAMPLE));
  }

  @Test
  void theJarRunsAloneAndKnowsItsVersion() throws Exception {
    Path jar =
        Files.copy(release.resolve("lib/nativemem-report.jar"), scratch.resolve("alone.jar"));
    isTheReport(Shell.run(scratch, Map.of(), Recorder.JAVA, "-jar", jar, SAMPLE));
    assertThat(Shell.run(scratch, Map.of(), Recorder.JAVA, "-jar", jar, "--version").out())
        .isEqualTo("nativemem-report " + VERSION + "\n");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theSelfContainedArchiveNeedsNoJavaAndKeepsItsClassDataWhenCopied() throws Exception {
    Path plain = Files.copy(Path.of("target", NAME + ".tar.gz"), scratch.resolve(NAME + ".tar.gz"));
    Shell build =
        launch(
            home,
            "sh",
            "-ec",
            "src/dist/self-contained \"$0\"; cd \"${0%/*}\"; tar xzf *-linux-*.tar.gz; cp -R *-linux-*/ 'a copy'; rm -r *-linux-*",
            plain);
    assertThat(build.exitCode()).as(build.err()).isZero();

    Path copy = scratch.resolve("a copy/bin/nativemem-report");
    Path log = scratch.resolve("classes.log");
    Map<String, Object> bare =
        Map.of(
            "HOME",
            home,
            "PATH",
            home,
            "NATIVEMEM_JAVA_OPTS",
            "-Xshare:on -Xlog:class+load:file=" + log);
    isTheReport(Shell.run(scratch, bare, copy, SAMPLE));
    assertThat(log).content().contains("nativemem.app.Publisher source: shared objects file");
    assertThat(Shell.run(scratch, bare, copy, "--version").out())
        .isEqualTo("nativemem-report " + VERSION + "\n");
    assertThat(home).isEmptyDirectory();
  }

  private Shell launch(Path homeFolder, Object... command)
      throws IOException, InterruptedException {
    return Shell.run(scratch, environment(homeFolder, ""), command);
  }

  private static Map<String, Object> environment(Path homeFolder, String javaOptions) {
    return Map.of(
        "HOME",
        homeFolder,
        "JAVA_HOME",
        System.getProperty("java.home"),
        "NATIVEMEM_JAVA_OPTS",
        javaOptions);
  }

  private List<Path> cached() throws IOException {
    try (Stream<Path> files = Files.list(home.resolve(".cache/nativemem-report"))) {
      return files.toList();
    }
  }

  private static void isTheReport(Shell run) {
    assertThat(run).isEqualTo(new Shell(0, Cli.run(SAMPLE).out(), ""));
    assertThat(run.out()).contains("ZipLeak.compressLeaky");
  }
}
