package nativemem.saved;

import java.util.List;
import nativemem.nmt.Snapshot;
import nativemem.profile.Profile;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/**
 * What a saved profile holds. The components of these records, and of those within them, name the
 * file's columns: to rename one is to change the format.
 *
 * @param nmt the NMT readings that stood beside the profile, without their call sites
 */
public record SavedProfile(
    Profile profile, Selected selected, List<Snapshot> nmt, List<Warning> nmtWarnings) {

  /**
   * The options that decided which allocations were counted, and how.
   *
   * @param include like the next two, digests of the patterns, which reports do not print
   */
  public record Selected(
      List<String> include,
      List<String> exclude,
      List<String> threads,
      long fromNanos,
      long toNanos,
      List<String> suppressions,
      @Nullable Long interval) {}
}
