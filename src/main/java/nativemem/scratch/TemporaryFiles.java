package nativemem.scratch;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * Files that must not outlive the process, even if it is interrupted. Open them without {@code
 * CREATE}, which would bring one back. {@code File.deleteOnExit} fails once the JVM is ending, and
 * leaves the file.
 */
public final class TemporaryFiles {
  /** Makes an empty file. */
  public interface Maker {
    Path make() throws IOException;
  }

  private static final Set<Path> EXISTING = new HashSet<>();
  private static boolean hooked;
  private static boolean interrupted;

  private TemporaryFiles() {}

  public static synchronized Path create(Maker maker) throws IOException {
    try {
      if (!hooked) {
        Runtime.getRuntime().addShutdownHook(new Thread(TemporaryFiles::deleteAll, "clean-up"));
        hooked = true;
      }
    } catch (IllegalStateException alreadyEnding) {
      interrupted = true;
    }
    if (interrupted) {
      throw new InterruptedIOException("Interrupted.");
    }
    Path file = maker.make();
    EXISTING.add(file);
    return file;
  }

  public static synchronized void delete(Path file) throws IOException {
    Files.deleteIfExists(file);
    EXISTING.remove(file);
  }

  /** Whether the process is ending and has taken the files away, which explains any failure. */
  public static synchronized boolean areWithdrawn() {
    return interrupted;
  }

  private static synchronized void deleteAll() {
    interrupted = true;
    EXISTING.forEach(file -> file.toFile().delete());
  }
}
