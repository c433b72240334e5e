package nativemem.attribution;

import java.util.ArrayList;
import java.util.List;
import nativemem.profile.History;
import nativemem.profile.Usage;
import nativemem.profile.UsageSum;

/**
 * What one recorded stack allocated, with its frames made readable.
 *
 * @param lines the source line (16 bits, as in a class file) of each of the trace's frames; zero
 *     when unknown. Only the application's stacks have them.
 */
public record Charge(Trace trace, char[] lines, Usage usage, History history) {
  /** The live bytes of all these together, at each point of the timeline. */
  public static long[] live(List<Charge> charges) {
    List<History> histories = new ArrayList<>(charges.size());
    for (Charge charge : charges) {
      histories.add(charge.history);
    }
    return History.sum(histories);
  }

  static Usage sum(List<Charge> charges) {
    if (charges.size() == 1) {
      return charges.get(0).usage;
    }
    UsageSum sum = new UsageSum();
    for (Charge charge : charges) {
      sum.add(charge.usage);
    }
    return sum.total();
  }
}
