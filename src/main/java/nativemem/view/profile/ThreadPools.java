package nativemem.view.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import nativemem.attribution.rules.Names;
import nativemem.profile.Measure;
import nativemem.profile.Profile;
import nativemem.profile.Usage;
import nativemem.view.Ranking;
import nativemem.view.Totals;

/** Threads by name, with those that differ only in their numbers grouped as a pool. */
final class ThreadPools {
  private record Pool(String name, int names, Usage usage) {}

  private final List<Pool> pools;
  private final boolean knowsFrees;

  ThreadPools(Profile profile) {
    Map<String, Pool> byName = new TreeMap<>();
    for (Map.Entry<String, Usage> thread : profile.threads().entrySet()) {
      String pool = Names.threadPool(thread.getKey());
      Pool known = byName.get(pool);
      byName.put(
          pool,
          known == null
              ? new Pool(
                  thread.getKey().startsWith("[tid=") ? pool : Names.thread(thread.getKey()),
                  1,
                  thread.getValue())
              : new Pool(pool, known.names + 1, known.usage.plus(thread.getValue())));
    }
    this.knowsFrees = profile.knows(Measure.UNFREED);
    this.pools = new ArrayList<>(byName.values());
    pools.sort((a, b) -> Long.compare(b.usage.allocated().bytes(), a.usage.allocated().bytes()));
  }

  Ranking<ProfileReport.ThreadRow> ranking(int count) {
    List<ProfileReport.ThreadRow> rows = new ArrayList<>();
    Pool rest = new Pool("", 0, Usage.ZERO);
    for (Pool pool : pools) {
      if (rows.size() < count) {
        rows.add(row(pool));
      } else {
        rest = new Pool("", rest.names + pool.names, rest.usage.plus(pool.usage));
      }
    }
    return new Ranking<>(rows, pools.size() - rows.size(), rest.names == 0 ? null : row(rest));
  }

  private ProfileReport.ThreadRow row(Pool pool) {
    Totals totals = Totals.of(pool.usage, knowsFrees);
    return new ProfileReport.ThreadRow(pool.name, pool.names, totals.allocated(), totals.unfreed());
  }
}
