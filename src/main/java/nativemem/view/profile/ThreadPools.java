package nativemem.view.profile;

import java.util.ArrayList;
import java.util.List;
import nativemem.profile.Measure;
import nativemem.profile.Profile;
import nativemem.profile.ThreadUsage;
import nativemem.profile.Usage;
import nativemem.view.Ranking;
import nativemem.view.Totals;

/** Ranks the pools of threads by what they allocated. */
final class ThreadPools {

  private final List<ThreadUsage> pools;
  private final boolean knowsFrees;

  ThreadPools(Profile profile) {
    this.knowsFrees = profile.knows(Measure.UNFREED);
    this.pools = new ArrayList<>(profile.threads());
    pools.sort(
        (a, b) -> Long.compare(b.usage().allocated().bytes(), a.usage().allocated().bytes()));
  }

  Ranking<ProfileReport.ThreadRow> ranking(int count) {
    List<ProfileReport.ThreadRow> rows = new ArrayList<>();
    ThreadUsage rest = new ThreadUsage("", 0, Usage.ZERO);
    for (ThreadUsage pool : pools) {
      if (rows.size() < count) {
        rows.add(row(pool));
      } else {
        rest = new ThreadUsage("", rest.names() + pool.names(), rest.usage().plus(pool.usage()));
      }
    }
    return new Ranking<>(rows, pools.size() - rows.size(), rest.names() == 0 ? null : row(rest));
  }

  private ProfileReport.ThreadRow row(ThreadUsage pool) {
    Totals totals = Totals.of(pool.usage(), knowsFrees);
    return new ProfileReport.ThreadRow(
        pool.name(), pool.names(), totals.allocated(), totals.unfreed());
  }
}
