package nativemem.attribution;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.cursors.IntObjectCursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Amount;
import nativemem.profile.Measure;
import org.jspecify.annotations.Nullable;

/** One measure by trace, function and call edge, for a profile or for a pair of them. */
public final class Hotspots {
  private static final int OWNERS = Owner.values().length;

  private final Functions functions;
  private final List<Ranked<Trace>> traces = new ArrayList<>();
  private final Cost[][] selfByOwner;
  private final Cost[][] totalByOwner;
  private final Cost[] sumByOwner = new Cost[OWNERS];

  /** Ranks {@code charges}, or with a baseline their differences from it. */
  public Hotspots(
      Functions functions, Measure measure, List<Charge> charges, List<Charge> baseline) {
    this.functions = functions;
    this.selfByOwner = new Cost[OWNERS][functions.count()];
    this.totalByOwner = new Cost[OWNERS][functions.count()];
    traces.addAll(merge(measure, charges, baseline));
    int[] lastSeenIn = new int[functions.count()];
    for (int number = 1; number <= traces.size(); number++) {
      addTrace(traces.get(number - 1), number, lastSeenIn);
    }
  }

  /** The distinct traces that have any of the measure on either side. */
  public static List<Ranked<Trace>> merge(
      Measure measure, List<Charge> charges, List<Charge> baseline) {
    Map<Trace, Cost> costs = new HashMap<>(2 * charges.size());
    List<Ranked<Trace>> merged = new ArrayList<>();
    for (int i = 0; i < charges.size() + baseline.size(); i++) {
      Charge charge = i < charges.size() ? charges.get(i) : baseline.get(i - charges.size());
      Amount amount = charge.usage().get(measure);
      if (amount.samples() > 0) {
        Cost cost = costs.get(charge.trace());
        if (cost == null) {
          cost = new Cost();
          costs.put(charge.trace(), cost);
          merged.add(new Ranked<>(charge.trace(), cost));
        }
        if (i < charges.size()) {
          cost.add(amount);
        } else {
          cost.addBaseline(amount);
        }
      }
    }
    return merged;
  }

  private void addTrace(Ranked<Trace> trace, int number, int[] lastSeenIn) {
    int owner = trace.item().owner.ordinal();
    add(sumByOwner, owner, trace.cost());
    add(selfByOwner[owner], trace.item().frames[0].id, trace.cost());
    for (Function frame : trace.item().frames) {
      if (lastSeenIn[frame.id] != number) {
        lastSeenIn[frame.id] = number;
        add(totalByOwner[owner], frame.id, trace.cost());
      }
    }
  }

  /** In no particular order, like every list here. */
  public List<Ranked<Trace>> traces() {
    return traces;
  }

  /** The sum for one owner, or with null for all. The same goes for the methods below. */
  public Cost sum(@Nullable Owner owner) {
    Cost sum = new Cost();
    for (int each = 0; each < OWNERS; each++) {
      if (sumByOwner[each] != null && (owner == null || owner.ordinal() == each)) {
        sum.add(sumByOwner[each]);
      }
    }
    return sum;
  }

  public List<Ranked<Function>> self(@Nullable Owner owner) {
    return functionsOf(selfByOwner, owner);
  }

  public List<Ranked<Function>> total(@Nullable Owner owner) {
    return functionsOf(totalByOwner, owner);
  }

  /** For each of these functions, who called it where it was the leaf. */
  public List<List<Ranked<Function>>> callers(List<Function> leaves) {
    Edges edges = new Edges(leaves);
    for (int number = 1; number <= traces.size(); number++) {
      Function[] frames = traces.get(number - 1).item().frames;
      if (frames.length > 1) {
        edges.add(frames[0], frames[1], number);
      }
    }
    return edges.lists();
  }

  /** For each of these functions, what it called. An edge counts once a stack. */
  public List<List<Ranked<Function>>> callees(List<Function> callers) {
    Edges edges = new Edges(callers);
    for (int number = 1; number <= traces.size(); number++) {
      edges.addCallees(traces.get(number - 1).item().frames, number);
    }
    return edges.lists();
  }

  private List<Ranked<Function>> functionsOf(Cost[][] byOwner, @Nullable Owner owner) {
    Cost[] costs = owner == null ? new Cost[byOwner[0].length] : byOwner[owner.ordinal()];
    for (int each = 0; owner == null && each < OWNERS; each++) {
      for (int id = 0; sumByOwner[each] != null && id < costs.length; id++) {
        if (byOwner[each][id] != null) {
          add(costs, id, byOwner[each][id]);
        }
      }
    }
    List<Ranked<Function>> list = new ArrayList<>();
    for (int id = 0; id < costs.length; id++) {
      if (costs[id] != null) {
        list.add(new Ranked<>(functions.get(id), costs[id]));
      }
    }
    return list;
  }

  private static void add(Cost[] costs, int index, Cost cost) {
    if (costs[index] == null) {
      costs[index] = new Cost();
    }
    costs[index].add(cost);
  }

  private static final class Edge {
    final Cost cost = new Cost();
    int lastSeenIn;
  }

  /** The edges that leave a few chosen functions. */
  private final class Edges {
    /** By function id: its place among the chosen, from one. */
    private final int[] places = new int[functions.count()];

    private final List<IntObjectHashMap<Edge>> byPlace = new ArrayList<>();

    Edges(List<Function> chosen) {
      for (Function function : chosen) {
        byPlace.add(new IntObjectHashMap<>());
        places[function.id] = byPlace.size();
      }
    }

    void addCallees(Function[] frames, int traceNumber) {
      for (int at = 1; at < frames.length; at++) {
        // Deep recursion repeats one edge thousands of times.
        if (at == 1 || frames[at].id != frames[at - 1].id || frames[at].id != frames[at - 2].id) {
          add(frames[at], frames[at - 1], traceNumber);
        }
      }
    }

    void add(Function from, Function to, int traceNumber) {
      if (places[from.id] == 0) {
        return;
      }
      IntObjectHashMap<Edge> edges = byPlace.get(places[from.id] - 1);
      Edge edge = edges.get(to.id);
      if (edge == null) {
        edge = new Edge();
        edges.put(to.id, edge);
      }
      if (edge.lastSeenIn != traceNumber) {
        edge.lastSeenIn = traceNumber;
        edge.cost.add(traces.get(traceNumber - 1).cost());
      }
    }

    List<List<Ranked<Function>>> lists() {
      List<List<Ranked<Function>>> lists = new ArrayList<>();
      for (IntObjectHashMap<Edge> edges : byPlace) {
        List<Ranked<Function>> list = new ArrayList<>();
        for (IntObjectCursor<Edge> edge : edges) {
          list.add(new Ranked<>(functions.get(edge.key), edge.value.cost));
        }
        lists.add(list);
      }
      return lists;
    }
  }
}
