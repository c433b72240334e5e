package nativemem.view;

import com.carrotsearch.hppc.IntHashSet;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import nativemem.attribution.Analysis;
import nativemem.attribution.Function;
import nativemem.attribution.NamedStacks;
import nativemem.attribution.rules.Origin;
import nativemem.attribution.rules.Resource;
import nativemem.findings.Finding;
import nativemem.findings.Site;
import nativemem.findings.process.Growth;
import nativemem.profile.Cost;
import nativemem.profile.Profile;
import nativemem.profile.Usage;
import org.jspecify.annotations.Nullable;

/**
 * A finding. Whatever does not apply to its kind is null.
 *
 * @param lines all on which the path's own frame allocates for it
 * @param resource the resource or pool, if it is a known one
 * @param what its name in a sentence; backticks mark code, as in the hint
 * @param shared whether it is a pool, whose path is only its first user
 * @param size the blocks behind it, with their sampling error
 * @param made what its stacks allocated; {@code freed} and {@code collected} count blocks of those
 * @param objects how many threads or class loaders
 * @param stack the whole of its heaviest stack, leaf first
 * @param maker the library code that creates its JDK objects, if that is not the reader's own
 * @param born its stranded bytes by the point of the timeline at which they were allocated
 */
public record FindingRow(
    String kind,
    long bytes,
    @Nullable Long blocks,
    @Nullable Long bytesPerSecond,
    @Nullable List<Step> path,
    List<Integer> lines,
    int callers,
    @Nullable String owner,
    @Nullable String resource,
    @Nullable String what,
    @Nullable String hint,
    boolean shared,
    boolean mayHaveCleaner,
    @Nullable Size size,
    @Nullable Size made,
    @Nullable Long freed,
    @Nullable Long collected,
    @Nullable Long objects,
    @Nullable List<Step> stack,
    @Nullable Step maker,
    long @Nullable [] born,
    long @Nullable [] live,
    @Nullable Resident resident) {

  /** The growth of one part of the process's resident memory. */
  public record Resident(String part, long bytes, boolean continues) {
    static @Nullable Resident of(@Nullable Growth growth) {
      return growth == null
          ? null
          : new Resident(growth.part().id(), growth.bytes(), growth.continues());
    }
  }

  /** For growth that only the process's readings show. */
  public static FindingRow withoutBlocks(Finding finding) {
    return new FindingRow(
        finding.kind().id(),
        finding.bytes(),
        null,
        finding.bytesPerSecond(),
        null,
        List.of(),
        0,
        null,
        null,
        null,
        null,
        false,
        false,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        Resident.of(finding.resident()));
  }

  private static @Nullable Step maker(Analysis analysis, Finding.Blocks blocks, Resource resource) {
    IntPredicate constructs =
        analysis
            .named()
            .through(
                frame -> frame.name.startsWith("<init>") && resource.isOn(frame.qualifiedName));
    int[] stacks = Arrays.stream(blocks.stacks()).filter(constructs).toArray();
    if (stacks.length == 0) {
      return null;
    }
    NamedStacks.Frames frames = analysis.named().frames(analysis.heaviest(stacks, Cost.ALLOCATED));
    for (int at = 0; at < frames.lines().length; at++) {
      Function frame = frames.functions()[at];
      if (frame.isInJavaLibrary()) {
        return frame.origin == Origin.LIBRARY && !blocks.site().own().contains(frame)
            ? Step.at(frame, frames.lines()[at], false)
            : null;
      }
    }
    return null;
  }

  public static FindingRow of(Finding finding, Analysis analysis, Limits limits) {
    Finding.Blocks blocks = finding.blocks();
    if (blocks == null) {
      return withoutBlocks(finding);
    }
    Profile profile = analysis.profile();
    Site site = blocks.site();
    Resource resource = site.route().resource();
    Usage usage = profile.usage(blocks.stacks());
    IntHashSet counted = IntHashSet.from(blocks.stacks());
    int[] own = Arrays.stream(site.stacks()).filter(counted::contains).toArray();
    NamedStacks.Frames frames =
        analysis
            .named()
            .frames(
                analysis.heaviest(
                    own,
                    finding.kind() == Finding.Kind.NEVER_CLOSED ? Cost.COLLECTED : Cost.STRANDED));
    return new FindingRow(
        finding.kind().id(),
        finding.bytes(),
        blocks.held().blocks(),
        finding.bytesPerSecond(),
        Step.withLines(frames, frames.functions()[0], site.route().inner(), site.own()),
        blocks.lines(),
        site.callers(),
        site.route().owner().id,
        resource == null ? null : resource.id(),
        resource == null ? null : resource.noun,
        resource == null ? null : resource.hint,
        site.route().isPool(),
        blocks.mayHaveCleaner(),
        Size.of(blocks.held()),
        Size.of(usage.allocated()),
        usage.freedBlocks(),
        usage.get(Cost.COLLECTED).blocks(),
        blocks.objects(),
        Step.whole(frames, site.own().get(0), limits.frames()),
        resource != null && resource.isJdkObject() ? maker(analysis, blocks, resource) : null,
        profile.lives().strandedBytes().sum(blocks.stacks()),
        profile.live(blocks.stacks()),
        Resident.of(finding.resident()));
  }
}
