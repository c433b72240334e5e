package nativemem.app;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import nativemem.attribution.Filters;
import nativemem.attribution.Suppression;
import nativemem.profile.InputException;
import nativemem.saved.SavedProfile;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Filters as a saved profile remembers them. They act during a replay, where they shift the peak
 * and the sums by thread and size, so none can be added or taken back later.
 */
final class SavedFilters {
  private static final String DIGEST = "sha256:";

  private SavedFilters() {}

  static SavedProfile.Selected remember(Filters filters, @Nullable Long interval) {
    return new SavedProfile.Selected(
        digests(filters.include()),
        digests(filters.exclude()),
        digests(filters.threads()),
        filters.fromNanos(),
        filters.toNanos(),
        filters.suppressions().stream().map(Suppression::rule).toList(),
        interval);
  }

  /**
   * The filters that a saved profile counts as having been read with. They are only for reports to
   * name: their patterns are digests.
   *
   * @param given what the user asks for now, which is known to match no further stack
   */
  static Filters recall(String name, SavedProfile.Selected saved, Filters given)
      throws InputException {
    SavedProfile.Selected asked = remember(given, null);
    require(
        asked.threads().isEmpty() || asked.threads().equals(saved.threads()), name, "`--thread`");
    require(asked.fromNanos() == 0 || asked.fromNanos() == saved.fromNanos(), name, "`--from`");
    require(
        asked.toNanos() == Long.MAX_VALUE || asked.toNanos() == saved.toNanos(), name, "`--to`");
    require(
        asked.include().isEmpty()
            || saved.include().isEmpty()
            || asked.include().equals(saved.include()),
        name,
        "`--include`");
    return new Filters(
        patterns(union(saved.include(), asked.include())),
        patterns(union(saved.exclude(), asked.exclude())),
        patterns(saved.threads()),
        saved.fromNanos(),
        saved.toNanos(),
        Suppression.parse(name, union(saved.suppressions(), asked.suppressions())));
  }

  static void require(boolean served, String name, String filter) throws InputException {
    if (!served) {
      throw new InputException(
          name,
          "This profile was not saved with this "
              + filter
              + ", and it cannot be applied afterwards. Give the recording, or save it again with the same options.");
    }
  }

  /** The option in which two sets of filters differ; null if they select the same. */
  static @Nullable String difference(Filters one, Filters other) {
    SavedProfile.Selected a = remember(one, null);
    SavedProfile.Selected b = remember(other, null);
    if (!a.include().equals(b.include())) {
      return "`--include`";
    } else if (!a.exclude().equals(b.exclude())) {
      return "`--exclude`";
    } else if (!a.threads().equals(b.threads())) {
      return "`--thread`";
    } else if (a.fromNanos() != b.fromNanos() || a.toNanos() != b.toNanos()) {
      return "`--from` or `--to`";
    }
    return Set.copyOf(a.suppressions()).equals(Set.copyOf(b.suppressions()))
        ? null
        : "`--suppress`";
  }

  private static List<String> union(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }

  private static List<Pattern> patterns(List<String> digests) {
    return digests.stream().map(digest -> Pattern.compile(digest, Pattern.LITERAL)).toList();
  }

  private static List<String> digests(List<Pattern> patterns) {
    return patterns.stream().map(SavedFilters::digest).sorted().distinct().toList();
  }

  private static String digest(Pattern pattern) {
    boolean isDigest = (pattern.flags() & Pattern.LITERAL) != 0;
    return isDigest ? pattern.pattern() : DIGEST + DigestUtils.sha256Hex(pattern.pattern());
  }
}
