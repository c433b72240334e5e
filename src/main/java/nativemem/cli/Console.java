package nativemem.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import nativemem.render.Escapes;

/**
 * The streams of one run.
 *
 * @param interactive whether a person is watching standard error
 */
public record Console(InputStream in, OutputStream out, PrintWriter err, boolean interactive) {
  /** Writes one line of diagnostics. */
  void say(String message) {
    err.print("nativemem-report: " + Escapes.oneLine(message) + "\n");
    err.flush();
  }
}
