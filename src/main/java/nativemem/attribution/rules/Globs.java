package nativemem.attribution.rules;

import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** A table of {@link Glob}s, separated by commas or lines. */
public final class Globs {
  private static final Glob[] NONE = {};

  /**
   * By first character, as every function meets every table. Those that start with a star are under
   * it.
   */
  private final Glob[][] byInitial = new Glob[128][];

  public Globs(String table) {
    Arrays.fill(byInitial, NONE);
    for (String entry : StringUtils.split(table, ",\n")) {
      String glob = entry.strip();
      if (!glob.isEmpty()) {
        byInitial[glob.charAt(0)] = ArrayUtils.add(byInitial[glob.charAt(0)], new Glob(glob));
      }
    }
  }

  public boolean matches(String name) {
    return matchesAny(byInitial['*'], name)
        || (!name.isEmpty()
            && name.charAt(0) < byInitial.length
            && matchesAny(byInitial[name.charAt(0)], name));
  }

  private static boolean matchesAny(Glob[] globs, String name) {
    for (Glob glob : globs) {
      if (glob.matches(name)) {
        return true;
      }
    }
    return false;
  }
}
