package nativemem.record;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import nativemem.profile.ProcessHistory;

/** Keeps the JVM of a build tool out of the verdict on the JVMs that it started. */
final class BuildTools {
  /** A recording names the classes that were on a stack, and loading any class calls malloc. */
  private static final List<String> TOOLS =
      List.of(
          "org/codehaus/plexus/classworlds/launcher/",
          "org/apache/maven/wrapper/",
          "org/gradle/launcher/",
          "org/gradle/wrapper/",
          "org/apache/tools/ant/launch/",
          "xsbt/boot/",
          "com/sun/tools/javac/Main",
          "org/jetbrains/kotlin/daemon/");

  private static final List<String> TEST_RUNNERS =
      List.of(
          "org/junit/platform/engine/support/",
          "org/junit/runners/",
          "junit/framework/TestCase",
          "org/testng/TestRunner",
          "org/scalatest/Suite");

  private BuildTools() {}

  /** Moves their files to a subfolder, unless they ran tests or nothing else ran. */
  static void setAside(Path folder) throws IOException {
    List<Path> recordings = Folder.recordings(folder);
    List<Path> tools = new ArrayList<>();
    for (Path recording : recordings.size() > 1 ? recordings : List.<Path>of()) {
      if (FileSearch.holdsAny(recording, TOOLS) && !FileSearch.holdsAny(recording, TEST_RUNNERS)) {
        tools.add(recording);
      }
    }
    if (tools.size() == recordings.size()) {
      return;
    }
    for (Path recording : tools) {
      Path aside = Files.createDirectories(folder.resolve(ProcessHistory.SET_ASIDE));
      for (Path each : List.of(recording, ReadingWriter.folderOf(recording))) {
        if (Files.exists(each)) {
          Files.move(each, aside.resolve(each.getFileName()));
        }
      }
    }
  }
}
