package nativemem.record;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Stops the profilers if we are killed. It is a shell that waits on a pipe from us, and runs {@link
 * #main} if the pipe closes without a word.
 */
public final class Watchdog {
  private static final String SCRIPT = "trap '' INT TERM HUP QUIT; read -r line || exec \"$@\"";

  private final Process shell;

  /** The process id is that of a JVM that we attach to, or zero for a launch. */
  Watchdog(long pid, String library, Exchange exchange, Path folder) throws IOException {
    List<String> command = new ArrayList<>();
    // In a session of its own, it outlives a kill of our whole process group.
    Stream.of("/usr/bin/setsid", "/bin/setsid")
        .filter(program -> Files.isExecutable(Path.of(program)))
        .limit(1)
        .forEach(command::add);
    command.addAll(List.of("/bin/sh", "-c", SCRIPT, "nativemem-watchdog"));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx64m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    Module module = Watchdog.class.getModule();
    command.addAll(
        module.isNamed()
            ? List.of("-m", module.getName() + "/" + Watchdog.class.getName())
            : List.of("-cp", System.getProperty("java.class.path"), Watchdog.class.getName()));
    command.addAll(List.of(Long.toString(pid), library, exchange.path()));
    command.addAll(List.of(exchange.fromHere().toString(), folder.toString()));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().clear();
    builder.environment().put("LC_ALL", "C.UTF-8");
    builder.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectErrorStream(true);
    shell = builder.start();
  }

  void dismiss() {
    try (OutputStream pipe = shell.getOutputStream()) {
      pipe.write('\n');
    } catch (IOException e) {
      // It has been killed, which comes to the same.
    }
  }

  public static void main(String[] arguments) throws IOException {
    long pid = Long.parseLong(arguments[0]);
    String library = arguments[1];
    Exchange exchange = new Exchange(arguments[2], Path.of(arguments[3]));
    Path folder = Path.of(arguments[4]);
    if (pid == 0) {
      exchange.remove();
      for (Path recording : Folder.recordings(folder)) {
        Launched.writerOf(recording, library, exchange).ifPresent(jvm -> jvm.stop(recording));
      }
      return;
    }
    for (Path recording : Folder.recordings(exchange.fromHere())) {
      if (ProcessHandle.of(pid).isPresent()) {
        new Profiler(new Proc(pid), library, exchange).stop(recording);
      }
      if (!exchange.leadsToFolder()) {
        Files.copy(recording, folder.resolve(recording.getFileName()), LinkOption.NOFOLLOW_LINKS);
      }
    }
    exchange.remove();
  }
}
