package nativemem.cli;

import java.io.IOException;

/** A command whose options have been set. */
interface Job {
  /** Returns an {@link ExitCode}. */
  int run() throws IOException;
}
