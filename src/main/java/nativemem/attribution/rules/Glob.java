package nativemem.attribution.rules;

import org.apache.commons.lang3.StringUtils;

/** A pattern for a whole name, in which {@code *} stands for any text. */
public final class Glob {
  private final String[] parts;

  public Glob(String pattern) {
    this.parts = StringUtils.splitPreserveAllTokens(pattern, '*');
  }

  public boolean matches(String name) {
    if (!name.startsWith(parts[0])) {
      return false;
    }
    int at = parts[0].length();
    int last = parts.length - 1;
    for (int i = 1; i < last; i++) {
      int found = name.indexOf(parts[i], at);
      if (found < 0) {
        return false;
      }
      at = found + parts[i].length();
    }
    return last == 0
        ? at == name.length()
        : name.length() - at >= parts[last].length() && name.endsWith(parts[last]);
  }
}
