package nativemem.nmt;

import org.jspecify.annotations.Nullable;

/** The unit that a report rounds to. NMT leaves out the entries that round to nothing. */
public enum Scale {
  B,
  KB,
  MB,
  GB;

  public long bytes() {
    return 1L << (10 * ordinal());
  }

  /** The unit written at this position; null if there is none. */
  static @Nullable Scale at(String text, int position) {
    int power = position < text.length() ? "BKMG".indexOf(text.charAt(position)) : -1;
    return power < 0 ? null : values()[power];
  }
}
