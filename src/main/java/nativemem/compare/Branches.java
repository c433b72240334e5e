package nativemem.compare;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import nativemem.attribution.Analysis;
import nativemem.attribution.JvmObjects;
import nativemem.profile.Amount;
import nativemem.profile.Cost;
import nativemem.profile.Measure;

/** Some branches, taken together. */
record Branches(List<Branch> list) {
  Branch first() {
    return list.get(0);
  }

  boolean any(Predicate<Branch> test) {
    return list.stream().anyMatch(test);
  }

  Amount amount(Measure measure, int run) {
    Amount sum = Amount.ZERO;
    for (Branch branch : list) {
      sum = sum.plus(branch.amount(measure, run));
    }
    return sum;
  }

  Amount cost(Cost cost, int run) {
    Amount sum = Amount.ZERO;
    for (Branch branch : list) {
      sum = sum.plus(branch.usage[run].get(cost));
    }
    return sum;
  }

  /** The median over one side. */
  Amount cost(Cost cost, int[] side) {
    return Runs.median(side, run -> cost(cost, run));
  }

  /** By how many bytes the candidate's median is above the baseline's. */
  long rise(Measure measure, Runs runs) {
    return Runs.median(runs.candidate, run -> amount(measure, run)).bytes()
        - Runs.median(runs.baseline, run -> amount(measure, run)).bytes();
  }

  int[] stacks(int run) {
    IntArrayList stacks = new IntArrayList();
    for (Branch branch : list) {
      stacks.add(branch.stacks[run]);
    }
    return stacks.toArray();
  }

  /** The stranded bytes of threads or class loaders, with those objects counted as the blocks. */
  Amount objects(Runs runs, int run) {
    Amount held = cost(Cost.STRANDED, run);
    long count = JvmObjects.count(runs.all.get(run), stacks(run), Cost.STRANDED);
    return new Amount(held.bytes(), held.samples(), count, held.variance());
  }

  /** The most that they held at any point of a run's timeline. */
  long highest(Runs runs, int run) {
    return Math.max(
        Arrays.stream(runs.profile(run).live(stacks(run))).max().orElse(0),
        cost(Cost.PEAK, run).bytes());
  }

  /** Whether both sides allocate here, and in blocks of about the same size. */
  boolean allocateAlike(Runs runs) {
    return haveLikeBlocks(
        cost(Cost.ALLOCATED, runs.baseline), cost(Cost.ALLOCATED, runs.candidate));
  }

  static boolean haveLikeBlocks(Amount before, Amount after) {
    if (before.blocks() == 0 || after.blocks() == 0) {
      return false;
    }
    double ratio = (double) after.bytes() / after.blocks() * before.blocks() / before.bytes();
    return Math.max(ratio, 1 / ratio) <= 1 + Runs.LUCK;
  }

  /** Whether the heaviest stack is under a {@code main}, where no meeting of threads has a part. */
  boolean areOnMainThread(Runs runs, int run, Cost cost) {
    Analysis analysis = runs.all.get(run);
    int[] stacks = stacks(run);
    return stacks.length > 0
        && Arrays.stream(analysis.named().frames(analysis.heaviest(stacks, cost)).functions())
            .anyMatch(frame -> frame.name.equals("main") || frame.name.startsWith("main("));
  }

  Branches where(Predicate<Branch> test) {
    return new Branches(list.stream().filter(test).toList());
  }

  /** Parted by a key, in the order in which each key first comes. */
  List<Branches> by(java.util.function.Function<Branch, ?> key) {
    Map<Object, Branches> parts = new LinkedHashMap<>();
    for (Branch branch : list) {
      parts
          .computeIfAbsent(key.apply(branch), unused -> new Branches(new ArrayList<>()))
          .list
          .add(branch);
    }
    return new ArrayList<>(parts.values());
  }

  static Branches of(Branch only) {
    return new Branches(List.of(only));
  }
}
