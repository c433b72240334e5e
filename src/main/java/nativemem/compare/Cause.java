package nativemem.compare;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import nativemem.attribution.Function;
import nativemem.attribution.rules.Owner;
import org.jspecify.annotations.Nullable;

/**
 * A change, at the frame where it arises.
 *
 * @param places those that changed in its direction, the most changed first. Empty for a change of
 *     the JVM's, or for one that is spread too thinly to have a place.
 * @param fork a distant caller that sets it apart from stacks that did not change
 */
public record Cause(Owner owner, Change change, List<Place> places, @Nullable Function fork) {
  Cause(Owner owner, Change change) {
    this(owner, change, List.of(), null);
  }

  Cause with(Change.Standing standing) {
    return new Cause(owner, change.with(standing), places, fork);
  }

  /** The reader's own frames that name it; empty if its places have none in common. */
  public List<Function> frames() {
    return places.get(0).route.named(sharedFrames().size(), fork);
  }

  private List<Function> sharedFrames() {
    List<Function> first = places.get(0).route.own();
    int shared = first.size();
    for (Place place : places) {
      List<Function> own = place.route.own();
      int same = 0;
      while (same < Math.min(shared, own.size()) && own.get(same).equals(first.get(same))) {
        same++;
      }
      shared = same;
    }
    return first.subList(0, shared);
  }

  /** The different callers of the last shared frame. */
  public List<Function> callers() {
    if (fork != null) {
      return List.of();
    }
    int shared = sharedFrames().size();
    Set<Function> callers = new LinkedHashSet<>();
    for (Place place : places) {
      if (place.route.own().size() > shared) {
        callers.add(place.route.own().get(shared));
      }
    }
    return new ArrayList<>(callers);
  }
}
