package nativemem.view;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.cursors.IntIntCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import nativemem.attribution.Analysis;
import nativemem.attribution.CallTree;
import nativemem.attribution.Function;
import nativemem.attribution.Hotspots;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Amounts;
import nativemem.profile.Measure;
import nativemem.profile.PrefixTree;
import org.jspecify.annotations.Nullable;

/** Ranks {@link Hotspots} into tables, for a report and for a comparison alike. */
public final class HotspotViews {
  /** Of a long stack, this share of the frames shown comes from its outer end. */
  private static final int OUTER_SHARE = 3;

  private final CallTree calls;
  private final Hotspots hotspots;
  private final @Nullable Hotspots baseline;
  private final Measure measure;
  private final int top;
  private final long whole;
  private final FunctionRankings self;
  private final FunctionRankings total;
  private final RankedRows stacks;

  /** By row of {@link #stacks}: its node in the call tree. */
  private final IntArrayList stackEnds = new IntArrayList();

  /** With a baseline, rows rank by their change. */
  public HotspotViews(Analysis analysis, @Nullable Analysis before, Measure measure, int top) {
    this.calls = analysis.calls();
    this.hotspots = new Hotspots(analysis, measure.cost);
    this.baseline = before == null ? null : new Hotspots(before, measure.cost);
    this.measure = measure;
    this.top = top;
    this.whole = hotspots.subtrees.bytes(PrefixTree.ROOT);
    this.self = new FunctionRankings(true);
    this.total = new FunctionRankings(false);
    int[] rowOfNode = new int[calls.nodes.size()];
    int rows = 1 + analysis.stacks().length + (before == null ? 0 : before.stacks().length);
    stackEnds.add(PrefixTree.ROOT);
    this.stacks =
        new RankedRows(
            byStack(analysis, rowOfNode, rows),
            before == null ? null : byStack(before, rowOfNode, rows),
            null,
            top,
            (a, b) -> calls.compare(stackEnds.get(a), stackEnds.get(b)));
  }

  private Amounts byStack(Analysis side, int[] rowOfNode, int rows) {
    return side.sumBy(
        measure.cost,
        stack -> {
          int node = side.named().callNode(stack);
          if (rowOfNode[node] == 0) {
            rowOfNode[node] = stackEnds.size();
            stackEnds.add(node);
          }
          return rowOfNode[node];
        },
        rows);
  }

  public List<HeavyBranches.Line> heavyBranches() {
    return HeavyBranches.of(calls, hotspots.subtrees, top);
  }

  /** Null if the limits leave no room for these tables. */
  public @Nullable HotspotTables tables(Limits limits) {
    if (limits.detailRows() == 0) {
      return null;
    }
    List<List<Function>> listed = new ArrayList<>();
    for (int row : stacks.head.subList(0, Math.min(limits.detailRows(), stacks.head.size()))) {
      listed.add(calls.frames(stackEnds.get(row)));
    }
    int common = commonDepth(listed);
    List<Function> first = listed.isEmpty() ? List.of() : listed.get(0);
    return new HotspotTables(
        measure.id(),
        self.tables(limits),
        total.tables(limits),
        steps(first.subList(first.size() - common, first.size()), limits.frames()),
        stacks.view(
            limits.detailRows(),
            row -> {
              List<Function> frames = calls.frames(stackEnds.get(row));
              return steps(frames.subList(0, frames.size() - common), limits.frames());
            },
            true,
            whole));
  }

  /** Functions by self size with their callers, or by total size with their callees. */
  private final class FunctionRankings {
    private final boolean isSelf;
    private final RankedRows overall;
    private final List<RankedRows> byOwner = new ArrayList<>();
    private final List<RankedRows> neighbours = new ArrayList<>();
    private final int[] functionOfCall;

    /** By row of {@link #neighbours}, and only for callers. */
    private final List<HotspotTables.Total> totalOfCall = new ArrayList<>();

    FunctionRankings(boolean isSelf) {
      this.isSelf = isSelf;
      this.overall = rank(null);
      for (Owner owner : Owner.ALL) {
        byOwner.add(rank(owner));
      }
      List<Function> listed = new ArrayList<>();
      for (int id : overall.head) {
        listed.add(calls.functions.get(id));
      }
      Hotspots.Calls chosen = new Hotspots.Calls(listed, calls.functions);
      Amounts before =
          baseline == null ? null : isSelf ? baseline.callers(chosen) : baseline.callees(chosen);
      Amounts after = isSelf ? hotspots.callers(chosen) : hotspots.callees(chosen);
      if (before != null) {
        before.resize(after.rows());
      }
      if (isSelf) {
        Amounts totals = hotspots.callersInTotal(chosen);
        Amounts earlier = baseline == null ? null : baseline.callersInTotal(chosen);
        for (int call = 0; call < totals.rows(); call++) {
          totalOfCall.add(
              new HotspotTables.Total(
                  Size.of(totals.get(call)), earlier == null ? null : earlier.bytes(call)));
        }
      }
      int[] ids = new int[after.rows()];
      this.functionOfCall = ids;
      for (IntIntHashMap rows : chosen.rowsByFunction) {
        for (IntIntCursor call : rows) {
          ids[call.value] = call.key;
        }
        neighbours.add(
            new RankedRows(
                after, before, rows.values().toArray(), top, (a, b) -> byName(ids[a], ids[b])));
      }
    }

    private RankedRows rank(@Nullable Owner owner) {
      return new RankedRows(
          sums(hotspots, owner),
          baseline == null ? null : sums(baseline, owner),
          null,
          top,
          this::byName);
    }

    private Amounts sums(Hotspots side, @Nullable Owner owner) {
      return side.byFunction(isSelf ? side.self : side.total, owner);
    }

    private int byName(int id, int other) {
      return calls.functions.get(id).compareTo(calls.functions.get(other));
    }

    HotspotTables.FunctionTables tables(Limits limits) {
      IntFunction<List<Step>> path = id -> List.of(Step.of(calls.functions.get(id)));
      List<HotspotTables.OwnerTable> owners = new ArrayList<>();
      for (Owner owner : Owner.ALL) {
        RankedRows rows = byOwner.get(owner.ordinal());
        if (!rows.isEmpty() && limits.minorRows() > 0) {
          owners.add(
              new HotspotTables.OwnerTable(
                  owner.id, owner.title, rows.view(limits.minorRows(), path, isSelf, whole)));
        }
      }
      List<HotspotTables.EdgeTable> edges = new ArrayList<>();
      for (int at = 0; at < Math.min(limits.minorRows(), neighbours.size()); at++) {
        int id = overall.head.get(at);
        RankedRows related = neighbours.get(at);
        if (!related.isEmpty()) {
          Ranking<Row> rows =
              related.view(
                  limits.edgeRows(),
                  call -> path.apply(functionOfCall[call]),
                  false,
                  overall.bytes(id));
          List<HotspotTables.Total> totals = new ArrayList<>();
          for (int row = 0; isSelf && row < rows.rows().size(); row++) {
            totals.add(totalOfCall.get(related.head.get(row)));
          }
          edges.add(new HotspotTables.EdgeTable(path.apply(id).get(0), rows, totals));
        }
      }
      return new HotspotTables.FunctionTables(
          overall.view(limits.detailRows(), path, isSelf, whole), owners, edges);
    }
  }

  /** How many outer frames all these stacks share. Each keeps at least its leaf. */
  private static int commonDepth(List<List<Function>> listed) {
    int common = listed.size() < 2 ? 0 : Integer.MAX_VALUE;
    for (List<Function> frames : listed) {
      List<Function> first = listed.get(0);
      int shared = 0;
      while (shared < Math.min(common, Math.min(first.size(), frames.size()) - 1)
          && frames.get(frames.size() - 1 - shared).equals(first.get(first.size() - 1 - shared))) {
        shared++;
      }
      common = shared;
    }
    return common;
  }

  private static List<Step> steps(List<Function> frames, int limit) {
    int skipped = frames.size() - 1 > limit ? frames.size() - limit : 0;
    int gapAt = skipped == 0 ? -1 : limit - limit / OUTER_SHARE;
    List<Step> steps = new ArrayList<>();
    String location = "";
    for (int at = 0; at < frames.size(); at++) {
      if (at == gapAt) {
        steps.add(Step.gap(skipped));
        location = "";
      } else if (at < gapAt || at >= gapAt + skipped) {
        Function frame = frames.get(at);
        steps.add(frame.location.equals(location) ? new Step(frame.name, null) : Step.of(frame));
        location = frame.location;
      }
    }
    return steps;
  }
}
