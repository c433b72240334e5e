package nativemem.record;

import java.time.Duration;

/** Is told how a recording goes. */
public interface Observer {
  /** Called many times a second, with the sums over the JVMs that are being recorded. */
  void progress(Duration elapsed, long residentBytes, long recordedBytes);

  /** Something went wrong that does not end the recording. */
  void note(String message);
}
