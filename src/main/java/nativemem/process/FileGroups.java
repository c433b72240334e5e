package nativemem.process;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Names the many files of one kind, such as a log's segments, as one: {@code segment-*.log}. */
final class FileGroups {
  private static final int KEPT = 20;

  /** More kinds of name than this with one extension are generated, as Lucene's are. */
  private static final int MAX_KINDS = 8;

  private static final Pattern NUMBER =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\p{XDigit}{16,}|\\d+");

  private final Map<String, String> groups = new HashMap<>();

  /** Takes the names in all readings, so that a file is in the same group in each. */
  FileGroups(Collection<String> names) {
    Map<String, Integer> namesByKind = new HashMap<>();
    Map<String, Set<String>> kindsByExtension = new HashMap<>();
    for (String name : names) {
      String kind = NUMBER.matcher(name).replaceAll("*");
      groups.put(name, kind);
      namesByKind.merge(kind, 1, Integer::sum);
      kindsByExtension.computeIfAbsent(extension(kind), key -> new HashSet<>()).add(kind);
    }
    groups.replaceAll(
        (name, kind) -> {
          String extension = extension(kind);
          if (!extension.isEmpty()
              && kindsByExtension.getOrDefault(extension, Set.of()).size() > MAX_KINDS) {
            return "*" + extension;
          }
          return namesByKind.getOrDefault(kind, 0) > 1 ? kind : name;
        });
  }

  /** Empty for a library, which is known by its own name. */
  private static String extension(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 || name.endsWith(".so") || name.contains(".so.") ? "" : name.substring(dot);
  }

  /** The largest groups, largest first. */
  Map<String, Long> sum(Map<String, Long> files) {
    Map<String, Long> sums = new HashMap<>();
    files.forEach((name, bytes) -> sums.merge(groups.getOrDefault(name, name), bytes, Long::sum));
    Map<String, Long> largest = new LinkedHashMap<>();
    sums.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .limit(KEPT)
        .forEach(group -> largest.put(group.getKey(), group.getValue()));
    return largest;
  }
}
