package nativemem.record;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;

/** What is recorded: a JVM that was running, or a command with all the JVMs that it starts. */
interface Target extends Closeable {
  /** The JVMs that are being recorded now. */
  List<RecordedJvm> jvms() throws IOException;

  boolean hasEnded();

  long recordedBytes() throws IOException;

  boolean isDiskNearlyFull() throws IOException;

  /** We were sent this signal. */
  void passOn(String signal) throws IOException;

  /** Stops every profiler, and leaves the recordings in the output folder. */
  @Override
  void close() throws IOException;

  /** Waits for a command to end. A JVM that we did not start has no exit code for us. */
  OptionalInt awaitExit();
}
