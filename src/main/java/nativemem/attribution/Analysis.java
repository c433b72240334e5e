package nativemem.attribution;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import nativemem.attribution.rules.Names;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Profile;
import nativemem.profile.Usage;
import nativemem.profile.UsageSum;

/**
 * A profile with its stacks made readable and given owners.
 *
 * @param charges as read, one for each of the profile's entries and in their order
 */
public record Analysis(
    Profile profile, List<Charge> charges, Functions functions, Settings settings) {
  /** Whether filters that pick something out picked nothing, as when one is misspelt. */
  public boolean selectsNothing() {
    Filters filters = settings.filters();
    return charges.isEmpty()
        && (filters.hasWindow() || !filters.threads().isEmpty() || !filters.include().isEmpty());
  }

  /** The usage of every owner that has any. */
  public Map<Owner, Usage> byOwner() {
    UsageSum[] sums = new UsageSum[Owner.values().length];
    Arrays.setAll(sums, unused -> new UsageSum());
    for (Charge charge : charges) {
      sums[charge.trace().owner.ordinal()].add(charge.usage());
    }
    Map<Owner, Usage> owners = new EnumMap<>(Owner.class);
    for (Owner owner : Owner.values()) {
      Usage usage = sums[owner.ordinal()].total();
      if (usage.allocated().samples() > 0) {
        owners.put(owner, usage);
      }
    }
    return owners;
  }

  public Usage total() {
    return Charge.sum(charges);
  }

  /** One owner's live bytes at each point of the timeline. */
  public long[] live(Owner owner) {
    List<Charge> owned = new ArrayList<>();
    for (Charge charge : charges) {
      if (charge.trace().owner == owner) {
        owned.add(charge);
      }
    }
    return Charge.live(owned);
  }

  /** Threads by name, with those that differ only in their numbers grouped as a pool. */
  public List<ThreadPool> threadPools() {
    Map<String, ThreadPool> pools = new TreeMap<>();
    for (Map.Entry<String, Usage> thread : profile.threads().entrySet()) {
      String pool = Names.threadPool(thread.getKey());
      ThreadPool known = pools.get(pool);
      pools.put(
          pool,
          known == null
              ? new ThreadPool(
                  thread.getKey().startsWith("[tid=") ? pool : Names.thread(thread.getKey()),
                  1,
                  thread.getValue())
              : new ThreadPool(pool, known.names + 1, known.usage.plus(thread.getValue())));
    }
    return new ArrayList<>(pools.values());
  }

  /** One thread name, or several that differ only in their numbers. */
  public record ThreadPool(String name, int names, Usage usage) {}
}
