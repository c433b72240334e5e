package nativemem.record;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** A command that we started. Each JVM below it announces itself by creating its recording. */
final class Launched implements Target {
  private final Process command;
  private final Request request;
  private final String library;
  private final Exchange exchange;
  private final Path folder;
  private final Observer observer;
  private final Set<Path> seen = new HashSet<>();
  private final List<RecordedJvm> jvms = new ArrayList<>();

  Launched(
      List<String> words,
      Request request,
      String library,
      Exchange exchange,
      Path folder,
      Observer observer)
      throws IOException {
    this.request = request;
    this.library = library;
    this.exchange = exchange;
    this.folder = folder;
    this.observer = observer;
    ProcessBuilder builder =
        Environment.of(words, library + "=" + Profiler.launchOptions(request, exchange));
    command = builder.inheritIO().start();
  }

  @Override
  public List<RecordedJvm> jvms() throws IOException {
    for (Path recording : Folder.recordings(folder)) {
      if (seen.add(recording)) {
        Chunks chunks = new Chunks(request.isTestRun(), true);
        writerOf(recording, library, exchange)
            .map(profiler -> new RecordedJvm(profiler, recording, recording, chunks, observer))
            .ifPresent(jvms::add);
      }
    }
    jvms.removeIf(jvm -> !jvm.isAlive());
    return jvms;
  }

  /** The id in the file's name is the JVM's own, which in a namespace is not the one we see. */
  static Optional<Profiler> writerOf(Path recording, String library, Exchange exchange) {
    long pid = NumberUtils.toLong(StringUtils.substringBefore(recording.toFile().getName(), '-'));
    return Stream.of(Stream.of(pid), ProcessHandle.allProcesses().map(ProcessHandle::pid))
        .flatMap(pids -> pids)
        .flatMap(
            candidate -> {
              try {
                Proc process = new Proc(candidate);
                return process.status().ownPid() == pid && process.hasOpen(recording)
                    ? Stream.of(new Profiler(process, library, exchange))
                    : Stream.empty();
              } catch (IOException e) {
                return Stream.empty(); // It has ended, or is another user's.
              }
            })
        .findFirst();
  }

  @Override
  public boolean hasEnded() {
    return !command.isAlive();
  }

  @Override
  public long recordedBytes() {
    return seen.stream().mapToLong(recording -> recording.toFile().length()).sum();
  }

  @Override
  public boolean isDiskNearlyFull() {
    return Folder.isNearlyFull(folder, 0);
  }

  @Override
  public void passOn(String signal) throws IOException {
    // Ctrl-C has reached the command already, and a second one often means "do not clean up".
    if (command.isAlive() && !(signal.equals("INT") && Proc.self().isInForeground())) {
      new Proc(command.pid()).signal(signal);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (Files.isDirectory(folder)) {
        jvms();
      }
      jvms.forEach(RecordedJvm::stop);
    } finally {
      exchange.remove();
    }
    // One may have started while the others were being stopped.
    jvms.clear();
    jvms().forEach(RecordedJvm::stop);
    BuildTools.setAside(folder);
  }

  @Override
  public OptionalInt awaitExit() {
    return OptionalInt.of(command.onExit().join().exitValue());
  }
}
