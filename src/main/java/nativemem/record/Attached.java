package nativemem.record;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.OptionalInt;

/** A JVM that was already running. */
final class Attached implements Target {
  private final RecordedJvm jvm;
  private final Exchange exchange;
  private final Path folder;
  private final Path saved;
  private final boolean mustCopy;

  /** Held open, since a container's files go with it when it is killed. */
  private final FileChannel recording;

  /** Starts the profiler. */
  Attached(Profiler profiler, Request request, Path folder, Observer observer) throws IOException {
    this.folder = folder;
    exchange = profiler.exchange();
    String fileName = profiler.process().pid + ".jfr";
    OtherProfilers.requireNone(profiler.process(), exchange);
    profiler.start(request, fileName);
    Path written = exchange.fromHere().resolve(fileName);
    saved = folder.resolve(fileName);
    mustCopy = !exchange.leadsToFolder();
    recording =
        FileChannel.open(
            written, StandardOpenOption.READ, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
    jvm =
        new RecordedJvm(profiler, written, saved, new Chunks(request.isTestRun(), false), observer);
  }

  @Override
  public List<RecordedJvm> jvms() {
    return List.of(jvm);
  }

  @Override
  public boolean hasEnded() {
    return !jvm.isAlive();
  }

  @Override
  public long recordedBytes() throws IOException {
    return recording.size();
  }

  @Override
  public boolean isDiskNearlyFull() throws IOException {
    return Folder.isNearlyFull(exchange.fromHere(), 0)
        || (mustCopy && Folder.isNearlyFull(folder, recording.size()));
  }

  @Override
  public void passOn(String signal) {}

  @Override
  public void close() throws IOException {
    try (recording) {
      jvm.stop();
      if (mustCopy) {
        Files.copy(Channels.newInputStream(recording), saved);
        recording.truncate(0);
      }
      exchange.remove();
    }
  }

  @Override
  public OptionalInt awaitExit() {
    return OptionalInt.empty();
  }
}
