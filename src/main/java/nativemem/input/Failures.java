package nativemem.input;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Words the operating system's errors as a cause and a remedy. */
public final class Failures {
  private Failures() {}

  public static String describe(IOException e) {
    if (e instanceof FileSystemException failure) {
      return failure.getFile() + ": " + causeAndRemedy(e);
    }
    return Objects.requireNonNullElse(e.getMessage(), e.toString());
  }

  public static String causeAndRemedy(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "No such file or folder. Check the path.";
    }
    if (e instanceof AccessDeniedException) {
      return "Permission denied. Check who owns the file and its folder.";
    }
    String reason = e instanceof FileSystemException failure ? failure.getReason() : e.getMessage();
    return Objects.requireNonNullElse(reason, "It cannot be used")
        + ". Check the path, and that the disk has free space.";
  }
}
