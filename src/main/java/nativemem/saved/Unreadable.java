package nativemem.saved;

import java.io.IOException;

/** The columns are not those of a profile. */
final class Unreadable extends IOException {
  Unreadable(String what) {
    super(what);
  }

  static void unless(boolean sound, String what) throws Unreadable {
    if (!sound) {
      throw new Unreadable(what);
    }
  }
}
