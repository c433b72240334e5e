package nativemem.attribution;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import nativemem.attribution.rules.Owner;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.Profile;
import nativemem.profile.Usage;

/**
 * A profile, or a part of one, with its stacks made readable and given owners.
 *
 * @param stacks the numbers of those that belong to it and allocated anything
 */
public record Analysis(Profile profile, NamedStacks named, int[] stacks, Settings settings) {
  static Analysis of(Profile profile, NamedStacks named, Settings settings) {
    Amounts allocated = profile.column(Cost.ALLOCATED);
    IntArrayList used = new IntArrayList(allocated.rows());
    for (int stack = 0; stack < allocated.rows(); stack++) {
      if (allocated.samples(stack) > 0) {
        used.add(stack);
      }
    }
    return new Analysis(profile, named, used.toArray(), settings);
  }

  public CallTree calls() {
    return named.calls;
  }

  /** The part made of the stacks that pass this test. */
  public Analysis where(IntPredicate test) {
    IntArrayList kept = new IntArrayList();
    for (int stack : stacks) {
      if (test.test(stack)) {
        kept.add(stack);
      }
    }
    return new Analysis(profile, named, kept.toArray(), settings);
  }

  /** The part made of the stacks that have such a function. */
  public Analysis through(Predicate<Function> test) {
    return where(named.through(test));
  }

  /** The part of every owner that has any. */
  public Map<Owner, Analysis> byOwner() {
    Map<Owner, Analysis> parts = new EnumMap<>(Owner.class);
    for (Owner owner : Owner.ALL) {
      Analysis part = ownedBy(owner);
      if (part.stacks.length > 0) {
        parts.put(owner, part);
      }
    }
    return parts;
  }

  public Analysis ownedBy(Owner owner) {
    return where(stack -> named.owner(stack) == owner);
  }

  public Usage total() {
    return profile.usage(stacks);
  }

  /** Live bytes at each point of the timeline. */
  public long[] live() {
    return profile.live(stacks);
  }

  /** One cost, added up by the row that each stack maps to. */
  public Amounts sumBy(Cost cost, IntUnaryOperator rowOfStack, int rows) {
    int[] groups = new int[profile.stacks().count()];
    Arrays.fill(groups, -1);
    for (int stack : stacks) {
      groups[stack] = rowOfStack.applyAsInt(stack);
    }
    return profile.column(cost).groupBy(groups, rows);
  }

  /**
   * Of these stacks, the one with the most of this cost or, among equals, that allocated the most.
   */
  public int heaviest(int[] among, Cost cost) {
    Amounts first = profile.column(cost);
    Amounts second = profile.column(Cost.ALLOCATED);
    int best = among[0];
    for (int stack : among) {
      int order = Long.compare(first.bytes(stack), first.bytes(best));
      order = order != 0 ? order : Long.compare(second.bytes(stack), second.bytes(best));
      if (order > 0
          || (order == 0 && calls().compare(named.callNode(stack), named.callNode(best)) < 0)) {
        best = stack;
      }
    }
    return best;
  }

  /** Whether filters that pick something out picked nothing, as when one is misspelt. */
  public boolean selectsNothing() {
    Filters filters = settings.filters();
    return stacks.length == 0
        && (filters.hasWindow() || !filters.threads().isEmpty() || !filters.include().isEmpty());
  }

  /**
   * The last point of the timeline with an allocation under such a function; -1 if there is none.
   */
  public int lastPointThrough(Predicate<Function> test) {
    int last = -1;
    for (int stack : through(test).stacks()) {
      last = Math.max(last, profile.lives().lastBirths()[stack]);
    }
    return last;
  }
}
