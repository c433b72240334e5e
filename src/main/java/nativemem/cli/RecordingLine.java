package nativemem.cli;

import java.time.Duration;
import nativemem.record.Observer;
import nativemem.render.Units;
import org.apache.commons.lang3.time.DurationFormatUtils;

/** Shows a recording's progress on a terminal, in one line that is rewritten every second. */
final class RecordingLine implements Observer {
  private static final String ERASE_REST = "\u001b[K";

  private final Console console;
  private long shownSecond = -1;

  RecordingLine(Console console) {
    this.console = console;
  }

  @Override
  public void progress(Duration elapsed, long residentBytes, long recordedBytes) {
    if (console.interactive() && elapsed.toSeconds() != shownSecond) {
      shownSecond = elapsed.toSeconds();
      write(
          "Recording "
              + DurationFormatUtils.formatDuration(elapsed.toMillis(), "H:mm:ss")
              + "  RSS "
              + Units.size((double) residentBytes)
              + "  file "
              + Units.size((double) recordedBytes)
              + "  (Ctrl-C stops)");
    }
  }

  @Override
  public void note(String message) {
    erase();
    console.say(message);
  }

  void erase() {
    if (shownSecond >= 0) {
      write("");
    }
  }

  /** The cursor goes back to the start, so that a command's own output replaces the line. */
  private void write(String line) {
    console.err().print(ERASE_REST + line + "\r");
    console.err().flush();
  }
}
