package nativemem.view;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import nativemem.attribution.Analysis;
import nativemem.attribution.Function;
import nativemem.profile.Amount;
import nativemem.profile.Frame;
import nativemem.profile.Measure;
import nativemem.profile.RecordingInfo;
import org.jspecify.annotations.Nullable;

/**
 * Every stack of one profile with its lines and all its measures, for other tools to work on.
 *
 * @param isBaseline whether it is the side of a comparison that is subtracted
 * @param measures those that the recording knows
 * @param locations what the samples' frames are indices of. Filters may have left some unused, and
 *     those are not to be written.
 */
public record StackSamples(
    boolean isBaseline,
    long startEpochNanos,
    long durationNanos,
    List<Measure> measures,
    List<Location> locations,
    List<Sample> samples) {

  /**
   * A place in a function.
   *
   * @param container the class or library
   * @param line zero when unknown
   */
  public record Location(String function, String container, boolean isJava, int line) {}

  /** One stack, leaf first, with an amount for each measure. */
  public record Sample(int[] frames, String owner, List<Amount> amounts) {}

  /** One for each profile behind it, a baseline first; null if there is none. */
  public static @Nullable List<StackSamples> of(Reportable reportable) {
    List<Analysis> sides = reportable.analyses();
    List<Measure> measures =
        Stream.of(Measure.values())
            .filter(measure -> sides.stream().allMatch(side -> side.profile().knows(measure)))
            .toList();
    List<StackSamples> all = new ArrayList<>();
    for (Analysis side : sides) {
      all.add(of(side, measures, all.size() < sides.size() - 1));
    }
    return all.isEmpty() ? null : all;
  }

  private static StackSamples of(Analysis side, List<Measure> measures, boolean isBaseline) {
    List<Location> locations = new ArrayList<>();
    for (Frame frame : side.named().recorded.frames()) {
      Function function = side.named().functionOfFrame(locations.size());
      locations.add(
          new Location(
              function.qualifiedName,
              function.location,
              function.isJava(),
              Math.max(0, frame.line())));
    }
    List<Sample> samples = new ArrayList<>();
    for (int stack : side.stacks()) {
      List<Amount> amounts = new ArrayList<>();
      for (Measure measure : measures) {
        amounts.add(side.profile().column(measure.cost).get(stack));
      }
      samples.add(
          new Sample(side.named().shownFrameIds(stack), side.named().owner(stack).id, amounts));
    }
    RecordingInfo info = side.profile().info();
    return new StackSamples(
        isBaseline, info.startEpochNanos(), info.durationNanos(), measures, locations, samples);
  }
}
