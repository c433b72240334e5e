package nativemem;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.tools.ToolProvider;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.SystemUtils;

/** A compiled workload, ready to run in a child JVM under the real async-profiler. */
public final class Recorder {
  /** The {@code java} that runs the tests. */
  public static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  private static final Path WORKLOADS = Path.of("testdata", "workloads");
  private static final String LIBRARY = "libasyncProfiler.so";

  private final Path folder;
  private final String mainClass;

  private Recorder(Path folder, String mainClass) {
    this.folder = folder;
    this.mainClass = mainClass;
  }

  /** Compiles the class of this name from {@code testdata/workloads}. */
  public static Recorder of(String mainClass, Path scratch) throws IOException {
    return of(WORKLOADS, mainClass, scratch);
  }

  /** Compiles a class from any source root, for a test that edits a workload between runs. */
  public static Recorder of(Path sourceRoot, String mainClass, Path scratch) throws IOException {
    Path folder = Files.createTempDirectory(scratch, "workload");
    Path source = sourceRoot.resolve(mainClass.replace('.', '/') + ".java");
    String[] options = {
      "--release",
      "17",
      "-proc:none",
      "-sourcepath",
      sourceRoot.toString(),
      "-d",
      folder.toString(),
      source.toString()
    };
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int exitCode = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, options);
    assertThat(exitCode).as(messages.toString(StandardCharsets.UTF_8)).isZero();
    try (InputStream library =
        Recorder.class.getResourceAsStream("/" + platform() + "/" + LIBRARY)) {
      Files.copy(library, folder.resolve(LIBRARY));
    }
    return new Recorder(folder, mainClass);
  }

  /** Holds the compiled classes, and the profiler's library. */
  public Path folder() {
    return folder;
  }

  /** The folders of the profiler's jar. */
  private static String platform() {
    if (SystemUtils.IS_OS_MAC) {
      return "macos";
    }
    return SystemUtils.OS_ARCH.equals("aarch64") ? "linux-arm64" : "linux-x64";
  }

  /**
   * Runs the workload to its end, and returns a new recording.
   *
   * @param profilerOptions such as {@code nativemem} or {@code nativemem=64k,nofree}
   */
  public Path record(Path java, String profilerOptions, Object... arguments)
      throws IOException, InterruptedException {
    Path recording = Files.createTempFile(folder, "recording", ".jfr");
    Path log = Path.of(FilenameUtils.removeExtension(recording.toString()) + ".log");
    List<String> command = new ArrayList<>();
    command.add(java.toString());
    command.add(
        "-agentpath:"
            + folder.resolve(LIBRARY)
            + "=start,"
            + profilerOptions
            + ",file="
            + recording);
    command.addAll(List.of("-cp", folder.toString(), mainClass));
    for (Object argument : arguments) {
      command.add(String.valueOf(argument));
    }
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("the workload ends").isTrue();
      assertThat(process.exitValue()).as(Files.readString(log)).isZero();
    } finally {
      process.destroyForcibly();
    }
    return recording;
  }
}
