package nativemem.analysis.diff;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import nativemem.analysis.Function;
import nativemem.analysis.rules.Owner;

/**
 * A change, at the frame where it arises.
 *
 * @param places those that changed in its direction, the most changed first. Empty for a change of
 *     the JVM's, or for one that is spread too thinly to have a place.
 */
public record Cause(Owner owner, Change change, List<Place> places) {
  Cause with(Change.Standing standing) {
    return new Cause(owner, change.with(standing), places);
  }

  /** The reader's own frames that all its places share. */
  public List<Function> sharedFrames() {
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
