package nativemem.analysis;

import java.util.List;
import nativemem.profile.History;
import nativemem.profile.Usage;

/**
 * What one recorded stack allocated, with its frames made readable.
 *
 * @param lines the source line of each of the trace's frames; zero when unknown. Only the
 *     application's stacks have them.
 */
public record Charge(Trace trace, int[] lines, Usage usage, History history) {
  static Usage sum(List<Charge> charges) {
    Usage sum = Usage.ZERO;
    for (Charge charge : charges) {
      sum = sum.plus(charge.usage);
    }
    return sum;
  }
}
