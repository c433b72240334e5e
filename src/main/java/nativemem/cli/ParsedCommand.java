package nativemem.cli;

import java.io.IOException;
import nativemem.app.Outcome;

/** A command whose options have been set. It turns them into a request, and runs that. */
interface ParsedCommand {
  Outcome run(Console console) throws IOException;

  /** What to exit with, given the code for how {@link #run} ended. */
  default int exitCode(int ours) {
    return ours;
  }
}
