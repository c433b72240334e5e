package nativemem.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher's own work, with scripts for Java. {@link ReleaseIT} runs it with a real one. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  /** Writes the archive that it is asked for, and otherwise says that it ran. */
  private static final String JAVA_17 =
      """
      case $1 in -fullversion) echo 'openjdk full version "17.0.9+9"' >&2; exit ;; esac
      for word; do case $1$word in -Xshare:dump-XX:SharedArchiveFile=*) echo classes >"${word#*=}"; %s ;; esac; done
      echo ran
      """;

  @TempDir Path scratch;
  private Path cache;

  /** The release is unpacked into the very folder of its cache. */
  @BeforeEach
  void install() throws IOException {
    cache = scratch.resolve(".cache/nativemem-report");
    for (Path folder :
        List.of(cache.resolve("bin"), cache.resolve("lib"), scratch.resolve("bin"))) {
      Files.createDirectories(folder);
    }
    Shell.script(
        cache.resolve("bin/nativemem-report"), Files.readString(Path.of("bin/nativemem-report")));
    Files.writeString(cache.resolve("lib/nativemem-report.jar"), "jar");
  }

  private Shell launch(String java, String path) throws Exception {
    Shell.script(scratch.resolve("bin/java"), java);
    return Shell.run(
        scratch,
        Map.of("HOME", scratch, "JAVA_HOME", scratch, "PATH", path),
        cache.resolve("bin/nativemem-report"),
        "a.jfr");
  }

  private Shell launch(String java) throws Exception {
    return launch(java, System.getenv("PATH"));
  }

  @Test
  void onlyItsOwnOldArchivesAreRemoved() throws Exception {
    List<String> theirs = List.of("oom.jfr", "123.jsa", "lib/class-data-1.jsa");
    for (String name : Stream.concat(theirs.stream(), Stream.of("class-data-1.jsa")).toList()) {
      Files.setLastModifiedTime(
          Files.writeString(cache.resolve(name), "old"), FileTime.fromMillis(0));
    }

    assertThat(launch(JAVA_17.formatted(":"))).isEqualTo(new Shell(0, "ran\n", ""));
    assertThat(theirs).allMatch(name -> Files.exists(cache.resolve(name)));
    assertThat(cache.resolve("lib/nativemem-report.jar")).exists();
    assertThat(cache.resolve("class-data-1.jsa")).doesNotExist();
  }

  @Test
  void itWalksNoFolderThatARecordedCommandNames() throws Exception {
    Shell.script(scratch.resolve("bin/java"), JAVA_17.formatted(":"));
    Shell.script(scratch.resolve("bin/du"), "touch \"$HOME/walked\"");
    String path = scratch.resolve("bin") + ":" + System.getenv("PATH");
    Map<String, Object> variables = Map.of("HOME", scratch, "JAVA_HOME", scratch, "PATH", path);
    Path launcher = cache.resolve("bin/nativemem-report");

    Shell.run(scratch, variables, launcher, "record", "--", "ls", scratch);
    assertThat(scratch.resolve("walked")).doesNotExist();
    Shell.run(scratch, variables, launcher, scratch);
    assertThat(scratch.resolve("walked")).exists();
  }

  /** The JVM ignores a name that matches nothing, so a rename would only make it slower. */
  @Test
  void theMethodsThatItHasInlinedExist() throws Exception {
    List<MatchResult> methods =
        Pattern.compile("(\\w+\\.\\w+)::(\\w+)")
            .matcher(Files.readString(Path.of("bin/nativemem-report")))
            .results()
            .toList();

    assertThat(methods).isNotEmpty();
    for (MatchResult method : methods) {
      assertThat(Class.forName("nativemem." + method.group(1)).getDeclaredMethods())
          .extracting("name")
          .contains(method.group(2));
    }
  }

  @Test
  void itNeedsNoChecksumTool() throws Exception {
    Shell.run(
        scratch,
        Map.of(),
        "sh",
        "-c",
        "for tool in ls mkdir touch mv rm; do ln -s \"$(command -v $tool)\" \"$0\"; done",
        scratch.resolve("bin"));

    assertThat(launch(JAVA_17.formatted(":"), scratch.resolve("bin").toString()))
        .isEqualTo(new Shell(0, "ran\n", ""));
    assertThat(cache).isDirectoryContaining("glob:**.jsa");
  }

  @ParameterizedTest
  @CsvSource({"1.8.0_412-b08, 8", "11.0.23+9, 11"})
  void anOldJavaGetsOneLine(String version, String feature) throws Exception {
    Shell run = launch("echo 'openjdk full version \"" + version + "\"' >&2");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("is Java " + feature + ".", "17 or later");
  }

  @Test
  void anInterruptedFirstRunLeavesNoDraft() throws Exception {
    assertThat(launch(JAVA_17.formatted("kill $PPID; exit 143"))).isEqualTo(new Shell(143, "", ""));
    assertThat(cache.toFile().list()).containsOnly("bin", "lib");
  }
}
