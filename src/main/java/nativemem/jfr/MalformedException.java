package nativemem.jfr;

import java.io.IOException;

/** Bytes that break the format. Readers turn it into a warning and keep what they have. */
final class MalformedException extends IOException {
  MalformedException(String what) {
    super(what);
  }
}
