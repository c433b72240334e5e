package nativemem.saved;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import nativemem.nmt.Snapshot;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.Frame;
import nativemem.profile.Lives;
import nativemem.profile.Method;
import nativemem.profile.PrefixTree;
import nativemem.profile.Profile;
import nativemem.profile.Series;
import nativemem.profile.Stacks;

/** Cuts the model down to what a report may print. */
public final class Redaction {
  /** Reports show the simple names of a method's parameters, and not what it returns. */
  private static final Pattern PACKAGE = Pattern.compile("L[^;]*/");

  private Redaction() {}

  /**
   * The profile with no trace of any other stack.
   *
   * @param kept stacks in ascending order
   * @param standIns frames that are on no stack, and tell what the dropped ones told of the program
   */
  public static Profile of(
      Profile profile, int[] kept, List<Method> standIns, List<String> libraries) {
    Map<Cost, Amounts> costs = new EnumMap<>(Cost.class);
    for (Cost cost : Cost.ALL) {
      costs.put(cost, profile.column(cost).map(column -> rows(column, kept)));
    }
    Lives lives = profile.lives();
    return new Profile(
        stacks(profile.stacks(), kept, standIns),
        costs,
        rows(profile.liveChanges(), kept),
        new Lives(
            rows(lives.strandedSamples(), kept),
            rows(lives.strandedBytes(), kept),
            rows(lives.lastBirths(), kept),
            rows(lives.judgedUntil(), kept),
            lives.firstPoint(),
            lives.lastPoint()),
        profile.threads(),
        profile.sizes(),
        profile.leftOut(),
        profile.timeline(),
        profile.processes(),
        profile.info().with(profile.info().inputs(), libraries),
        profile.warnings());
  }

  /** The readings without call sites, which can be addresses, and with processes numbered. */
  public static List<Snapshot> of(List<Snapshot> readings) {
    Map<String, String> numbers = new HashMap<>();
    return readings.stream().map(reading -> of(reading, numbers)).toList();
  }

  private static Snapshot of(Snapshot reading, Map<String, String> numbers) {
    return new Snapshot(
        reading.source(),
        reading.position(),
        reading.process() == null
            ? null
            : numbers.computeIfAbsent(reading.process(), any -> "#" + numbers.size()),
        reading.epochNanos(),
        reading.scale(),
        reading.total(),
        reading.derived(),
        reading.categories(),
        reading.complete(),
        reading.itemised(),
        reading.sites() == null ? null : List.of(),
        reading.allSites(),
        reading.baseline() == null ? null : of(reading.baseline(), numbers));
  }

  /** The nodes of dropped stacks stay, without their frames, until {@link PackedStacks}. */
  private static Stacks stacks(Stacks all, int[] kept, List<Method> standIns) {
    int[] leaves = Arrays.stream(kept).map(stack -> all.leaves()[stack]).toArray();
    BitSet used = all.framesOn(kept);
    List<Frame> frames = new ArrayList<>();
    Map<String, String> descriptors = new HashMap<>();
    int[] renumbered = new int[all.frames().size()];
    for (int id = used.nextSetBit(0); id >= 0; id = used.nextSetBit(id + 1)) {
      Method method = all.frames().get(id).method();
      String descriptor = descriptors.computeIfAbsent(method.descriptor(), Redaction::printable);
      renumbered[id] = frames.size();
      frames.add(
          new Frame(
              new Method(method.kind(), method.container(), method.name(), descriptor),
              all.frames().get(id).line()));
    }
    standIns.forEach(method -> frames.add(new Frame(method, 0)));
    int[] frameIds = new int[all.frameIds().length];
    for (int node = PrefixTree.ROOT + 1; node < frameIds.length; node++) {
      frameIds[node] = renumbered[all.frameIds()[node]];
    }
    return new Stacks(all.parents(), frameIds, frames, leaves);
  }

  private static String printable(String descriptor) {
    int end = descriptor.indexOf(')');
    return end < 0 ? "" : PACKAGE.matcher(descriptor.substring(0, end)).replaceAll("L") + ")V";
  }

  private static long[] rows(long[] column, int[] kept) {
    return Arrays.stream(kept).mapToLong(stack -> column[stack]).toArray();
  }

  private static byte[] rows(byte[] column, int[] kept) {
    byte[] rows = new byte[kept.length];
    for (int row = 0; row < kept.length; row++) {
      rows[row] = column[kept[row]];
    }
    return rows;
  }

  private static Series rows(Series series, int[] kept) {
    Series.Builder rows = new Series.Builder();
    for (int row = 0; row < kept.length; row++) {
      for (int at = series.starts()[kept[row]]; at < series.starts()[kept[row] + 1]; at++) {
        rows.add(row, series.points()[at], series.values()[at]);
      }
    }
    return rows.build(kept.length);
  }
}
