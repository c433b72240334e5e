package nativemem.profile;

import java.io.IOException;

/** An input or output that cannot be used. Its message is one line: file, cause, what to do. */
public final class InputException extends IOException {
  public InputException(String source, String causeAndRemedy) {
    super(source + ": " + causeAndRemedy);
  }
}
