package nativemem.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import nativemem.app.Streams;
import nativemem.profile.Warning;
import nativemem.render.Escapes;

/**
 * The streams of one run.
 *
 * @param interactive whether a person is watching standard error
 */
public record Console(InputStream in, OutputStream out, PrintWriter err, boolean interactive)
    implements Streams {
  @Override
  public Progress startReading(long bytes) {
    return interactive && bytes >= ReadingBar.MIN_BYTES
        ? new ReadingBar(bytes)
        : Streams.super.startReading(bytes);
  }

  /** Repeats a report's warnings where the person who ran it will see them. */
  void warn(List<Warning> warnings) {
    for (Warning warning : warnings) {
      say(
          "warning: "
              + (warning.source() == null ? "" : warning.source() + ": ")
              + warning.message());
    }
  }

  /** Writes one line of diagnostics. */
  void say(String message) {
    err.print("nativemem-report: " + Escapes.oneLine(message) + "\n");
    err.flush();
  }
}
