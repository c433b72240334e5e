package nativemem.attribution;

import java.util.List;
import nativemem.profile.Usage;

/**
 * What a person would go and fix: the stacks that share a {@link Route}.
 *
 * @param own those of the reader's frames that name it
 * @param callers how many callers of the last shared frame hold memory, if the site spans several
 */
public record Site(
    Route route, List<Function> own, int callers, List<Charge> charges, Usage usage) {
  /** Live bytes at each point of the timeline. */
  public long[] live() {
    return Charge.live(charges);
  }

  /** The trace that holds the most unfreed bytes or, if none does, allocated the most. */
  public Trace heaviest() {
    Charge heaviest = charges.get(0);
    for (Charge charge : charges) {
      int order =
          Long.compare(charge.usage().unfreed().bytes(), heaviest.usage().unfreed().bytes());
      order =
          order != 0
              ? order
              : Long.compare(
                  charge.usage().allocated().bytes(), heaviest.usage().allocated().bytes());
      if (order > 0 || (order == 0 && charge.trace().compareTo(heaviest.trace()) < 0)) {
        heaviest = charge;
      }
    }
    return heaviest.trace();
  }
}
