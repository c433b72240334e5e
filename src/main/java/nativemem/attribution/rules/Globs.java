package nativemem.attribution.rules;

import java.util.ArrayList;
import java.util.List;

/** A table of names, separated by commas or lines, in which {@code *} stands for any text. */
final class Globs {
  private static final int BUCKETS = 128;

  /** Patterns split at their stars, by first character, as every function meets every table. */
  private final List<List<String[]>> byInitial = new ArrayList<>();

  private final List<String[]> anyInitial = new ArrayList<>();

  Globs(String table) {
    for (int i = 0; i < BUCKETS; i++) {
      byInitial.add(new ArrayList<>());
    }
    for (String entry : table.replace('\n', ',').split(",", -1)) {
      String glob = entry.strip();
      if (!glob.isEmpty()) {
        (glob.startsWith("*") ? anyInitial : byInitial.get(glob.charAt(0)))
            .add(glob.split("\\*", -1));
      }
    }
  }

  boolean matches(String name) {
    return matchesAny(anyInitial, name)
        || (!name.isEmpty()
            && name.charAt(0) < BUCKETS
            && matchesAny(byInitial.get(name.charAt(0)), name));
  }

  private static boolean matchesAny(List<String[]> globs, String name) {
    for (int i = 0; i < globs.size(); i++) {
      if (matches(globs.get(i), name)) {
        return true;
      }
    }
    return false;
  }

  private static boolean matches(String[] parts, String name) {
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
