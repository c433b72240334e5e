package nativemem.compare;

import java.util.Arrays;
import nativemem.profile.Usage;

/** The usage of one set of stacks in every run, the baseline's runs first. */
final class Tally {
  final Usage[] runs;

  Tally(int runCount) {
    this.runs = new Usage[runCount];
    Arrays.fill(runs, Usage.ZERO);
  }

  void add(int run, Usage usage) {
    runs[run] = runs[run].plus(usage);
  }

  void add(Tally other) {
    for (int run = 0; run < runs.length; run++) {
      add(run, other.runs[run]);
    }
  }
}
