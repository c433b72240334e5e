package nativemem.saved;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import nativemem.nmt.Snapshot;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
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

  /** A cost that the file does not have is zero. */
  SavedProfile withEveryCost() {
    Map<Cost, Amounts> costs = new EnumMap<>(Cost.class);
    costs.putAll(profile.costs());
    for (Cost cost : Cost.ALL) {
      costs.computeIfAbsent(cost, missing -> new Amounts(profile.stacks().count(), 0));
    }
    return new SavedProfile(profile.with(costs), selected, nmt, nmtWarnings);
  }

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
