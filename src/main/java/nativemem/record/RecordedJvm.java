package nativemem.record;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** One JVM while it is being recorded. */
final class RecordedJvm {
  /** A JVM that has just been launched listens within this time, unless it never will. */
  private static final long START_UP = Duration.ofSeconds(1).toNanos();

  private final Profiler profiler;
  private final Path written;
  private final ReadingWriter readings;
  private final Observer observer;
  private final Schedule schedule = new Schedule();
  private final long startNanos = System.nanoTime();
  private final Chunks chunks;
  private long libraryKilobytes;
  private boolean answers;

  /**
   * Follows a JVM whose profiler has started.
   *
   * @param written the file that the profiler writes
   * @param saved what that is to be in the output folder
   */
  RecordedJvm(Profiler profiler, Path written, Path saved, Chunks chunks, Observer observer) {
    this.chunks = chunks;
    this.profiler = profiler;
    this.written = written;
    this.readings = new ReadingWriter(profiler, saved);
    this.observer = observer;
  }

  boolean isAlive() {
    return profiler.process().isAlive();
  }

  /** Does whatever is due, and returns the resident bytes. */
  long poll() {
    try {
      Proc.Status status = profiler.process().status();
      long age = System.nanoTime() - startNanos;
      answers = (answers || profiler.socket().isListening()) && !profiler.process().isSuspended();
      // The profiler misses a library that native code opens, as JNA does.
      if (answers && status.number("VmLib") != libraryKilobytes) {
        libraryKilobytes = status.number("VmLib");
        readings.librariesAreHooked = profiler.hookNewLibraries();
      }
      if (answers && chunks.isDue(age, status.residentBytes())) {
        long before = System.nanoTime();
        readings.endChunk();
        chunks.ended(age, status.residentBytes(), System.nanoTime() - before);
      }
      if ((answers || age >= START_UP) && schedule.isDue(age, status.residentBytes())) {
        schedule.taken(age, status.residentBytes(), readings.take(answers));
      }
      return status.residentBytes();
    } catch (IOException e) {
      // Most often the JVM is on its way out. If not, the next poll asks again.
      answers = false;
      return 0;
    }
  }

  /** Takes the last reading, and stops the profiler. */
  void stop() {
    try {
      if (isAlive() && !profiler.process().isSuspended()) {
        readings.take(answers);
      }
    } catch (IOException e) {
      // The readings so far stand.
    }
    if (!profiler.stop(written)) {
      observer.note(
          "Process "
              + profiler.process().pid
              + (profiler.process().isSuspended()
                  ? " is suspended. Its profiler is told to stop when it is resumed."
                  : " did not accept the request to stop recording. Its file can grow past `--max-size` until `--duration` is over, or the process exits."));
    }
  }
}
