package nativemem.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.Cost;
import nativemem.attribution.Function;
import nativemem.attribution.Hotspots;
import nativemem.attribution.Ranked;
import nativemem.attribution.Trace;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Amount;
import nativemem.profile.Measure;
import org.jspecify.annotations.Nullable;

/** Ranks {@link Hotspots} into tables, for a report and for a comparison alike. */
public final class HotspotViews {
  /** Of a long stack, this share of the frames shown comes from its outer end. */
  private static final int OUTER_SHARE = 3;

  private final Hotspots hotspots;
  private final Measure measure;
  private final boolean comparing;
  private final long whole;
  private final Side self;
  private final Side total;
  private final Top<Trace> traces;

  /** The head of a ranking, kept so that a shorter view needs no second pass over the data. */
  private record Top<T extends Comparable<T>>(List<Ranked<T>> first, int count, Cost sum) {}

  private record Side(
      Top<Function> overall, Map<Owner, Top<Function>> byOwner, List<Top<Function>> edges) {}

  public HotspotViews(Hotspots hotspots, Measure measure, boolean comparing, int top) {
    this.hotspots = hotspots;
    this.measure = measure;
    this.comparing = comparing;
    this.whole = hotspots.sum(null).amount().bytes();
    this.self = side(true, top);
    this.total = side(false, top);
    this.traces = top(hotspots.traces(), top);
  }

  private Side side(boolean isSelf, int top) {
    Top<Function> overall = top(isSelf ? hotspots.self(null) : hotspots.total(null), top);
    Map<Owner, Top<Function>> byOwner = new EnumMap<>(Owner.class);
    for (Owner owner : Owner.values()) {
      byOwner.put(owner, top(isSelf ? hotspots.self(owner) : hotspots.total(owner), top));
    }
    List<Function> listed = new ArrayList<>();
    for (Ranked<Function> row : overall.first) {
      listed.add(row.item());
    }
    List<Top<Function>> edges = new ArrayList<>();
    for (List<Ranked<Function>> list :
        isSelf ? hotspots.callers(listed) : hotspots.callees(listed)) {
      edges.add(top(list, top));
    }
    return new Side(overall, byOwner, edges);
  }

  private static <T extends Comparable<T>> Top<T> top(List<Ranked<T>> all, int rows) {
    Cost sum = new Cost();
    List<Ranked<T>> weighty = new ArrayList<>(all.size());
    for (Ranked<T> each : all) {
      if (each.cost().weight() > 0) {
        weighty.add(each);
        sum.add(each.cost());
      }
    }
    return new Top<>(Ranking.first(weighty, rows, Comparator.naturalOrder()), weighty.size(), sum);
  }

  /** Null if the limits leave no room for these tables. */
  public @Nullable HotspotTables tables(Limits limits) {
    if (limits.detailRows() == 0) {
      return null;
    }
    List<Ranked<Trace>> listed = head(traces, limits.detailRows());
    int common = commonDepth(listed);
    List<Row> rows = new ArrayList<>();
    for (Ranked<Trace> trace : listed) {
      Function[] frames = trace.item().frames;
      rows.add(row(steps(frames, 0, frames.length - common, limits.frames()), trace.cost(), whole));
    }
    Function[] first = listed.isEmpty() ? new Function[0] : listed.get(0).item().frames;
    return new HotspotTables(
        measure.id(),
        functionTables(self, true, limits),
        functionTables(total, false, limits),
        steps(first, first.length - common, first.length, limits.frames()),
        ranking(traces, rows, true, whole));
  }

  private HotspotTables.FunctionTables functionTables(Side side, boolean additive, Limits limits) {
    List<HotspotTables.OwnerTable> byOwner = new ArrayList<>();
    for (Map.Entry<Owner, Top<Function>> owner : side.byOwner.entrySet()) {
      if (owner.getValue().count > 0 && limits.minorRows() > 0) {
        byOwner.add(
            new HotspotTables.OwnerTable(
                owner.getKey().id,
                owner.getKey().title,
                functions(owner.getValue(), limits.minorRows(), additive, whole)));
      }
    }
    List<HotspotTables.EdgeTable> edges = new ArrayList<>();
    for (int i = 0; i < Math.min(limits.minorRows(), side.edges.size()); i++) {
      Ranked<Function> function = side.overall.first.get(i);
      if (side.edges.get(i).count > 0) {
        edges.add(
            new HotspotTables.EdgeTable(
                Step.of(function.item()),
                functions(
                    side.edges.get(i),
                    limits.edgeRows(),
                    false,
                    function.cost().amount().bytes())));
      }
    }
    return new HotspotTables.FunctionTables(
        functions(side.overall, limits.detailRows(), additive, whole), byOwner, edges);
  }

  private Ranking<Row> functions(Top<Function> top, int limit, boolean additive, long of) {
    List<Row> rows = new ArrayList<>();
    for (Ranked<Function> each : head(top, limit)) {
      rows.add(row(List.of(Step.of(each.item())), each.cost(), of));
    }
    return ranking(top, rows, additive, of);
  }

  private Ranking<Row> ranking(Top<?> top, List<Row> rows, boolean additive, long of) {
    if (!additive || rows.size() == top.count) {
      return new Ranking<>(rows, top.count - rows.size(), null);
    }
    Cost rest = new Cost();
    rest.add(top.sum);
    for (int i = 0; i < rows.size(); i++) {
      rest.subtract(top.first.get(i).cost());
    }
    return new Ranking<>(rows, top.count - rows.size(), row(List.of(), rest, of));
  }

  private Row row(List<Step> path, Cost cost, long of) {
    Amount amount = cost.amount();
    return new Row(
        path,
        Size.of(amount),
        comparing ? cost.baselineBytes() : null,
        of == 0 ? 0 : (double) amount.bytes() / of);
  }

  private static <T extends Comparable<T>> List<Ranked<T>> head(Top<T> top, int rows) {
    return top.first.subList(0, Math.min(rows, top.first.size()));
  }

  /** How many outer frames all these stacks share. Each keeps at least its leaf. */
  private static int commonDepth(List<Ranked<Trace>> listed) {
    if (listed.size() < 2) {
      return 0;
    }
    Function[] first = listed.get(0).item().frames;
    int common = first.length - 1;
    for (Ranked<Trace> trace : listed) {
      Function[] frames = trace.item().frames;
      common = Trace.sharedFromRoot(first, frames, 0, Math.min(common, frames.length - 1));
    }
    return common;
  }

  private static List<Step> steps(Function[] frames, int from, int to, int limit) {
    int skipped = to - from - 1 > limit ? to - from - limit : 0;
    int gapAt = skipped == 0 ? -1 : from + limit - limit / OUTER_SHARE;
    List<Step> steps = new ArrayList<>();
    String location = "";
    for (int at = from; at < to; at++) {
      if (at == gapAt) {
        steps.add(new Step("[" + skipped + " more frames]", null, null, false));
        location = "";
      } else if (at < gapAt || at >= gapAt + skipped) {
        Function frame = frames[at];
        steps.add(
            frame.location.equals(location)
                ? new Step(frame.name, null, null, false)
                : Step.of(frame));
        location = frame.location;
      }
    }
    return steps;
  }
}
