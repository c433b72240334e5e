package nativemem.attribution;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.IntStream;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Resource;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.Method;
import nativemem.profile.Profile;
import nativemem.profile.Selection;
import nativemem.profile.Stacks;
import org.jspecify.annotations.Nullable;

/** The way into this package. Profiles that one analyser has read can be compared. */
public final class Analyser {
  /** Replays a recording's events into a profile. */
  public interface Replay {
    Profile with(Selection selection) throws IOException;
  }

  /** Less of the peak than this is not worth a second replay. */
  private static final double NOTABLE_SHARE = 0.02;

  private static final int WORTH_A_THREAD = 1000;

  private final Settings settings;
  private final CallTree calls;
  private CompletableFuture<?> namingAhead = CompletableFuture.completedFuture(null);

  public Analyser(Settings settings) {
    this.settings = settings;
    this.calls = new CallTree(new Functions(settings));
  }

  /**
   * Starts naming methods that stacks are about to have, on a core that reading those leaves idle.
   */
  public void expect(List<Method> methods) {
    if (methods.size() >= WORTH_A_THREAD) {
      namingAhead = namingAhead.thenRunAsync(() -> methods.forEach(calls.functions::of));
    }
  }

  /** Analyses a profile that is already complete. */
  public Analysis analyse(Profile profile) {
    return Analysis.of(profile, name(profile.stacks()), settings);
  }

  /** Analyses a profile that was replayed earlier, under these filters. */
  public Analysis analyse(Profile profile, Filters applied) {
    return Analysis.of(
        profile,
        name(profile.stacks()),
        new Settings(
            settings.rawFrames(), settings.app(), settings.renames(), applied, settings.links()));
  }

  /** The first of this analyser's filters that would leave out a stack of the analysis, if any. */
  public @Nullable String wouldLeaveOut(Analysis analysis) throws IOException {
    if (!settings.filters().judgesStacks()) {
      return null;
    }
    try {
      StackFilter filter = new StackFilter(settings.filters(), analysis.named());
      return IntStream.of(analysis.stacks())
          .mapToObj(filter::leavesOut)
          .filter(Objects::nonNull)
          .findFirst()
          .orElse(null);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /**
   * Replays a recording with these stacks under the filters, and analyses the result.
   *
   * @param withApplicationPeak only comparisons use it, and it makes the replay wait for the names
   */
  public Analysis analyse(Stacks stacks, Replay replay, boolean withApplicationPeak)
      throws IOException {
    ForkJoinTask<NamedStacks> naming =
        ForkJoinTask.adapt(() -> withApplicationPeak ? name(stacks) : nameAndIndex(stacks)).fork();
    BitSet inPeak = withApplicationPeak ? freedByApplication(naming.join()) : new BitSet();
    Profile profile = replay(replay, naming, inPeak);
    if (withApplicationPeak && dropCollected(profile, inPeak)) {
      profile = replay(replay, naming, inPeak);
    }
    NamedStacks named = naming.join();
    boolean metLostStacks = profile.stacks().count() > stacks.count();
    return metLostStacks ? analyse(profile) : Analysis.of(profile, named, settings);
  }

  private Profile replay(Replay replay, ForkJoinTask<NamedStacks> naming, BitSet inPeak)
      throws IOException {
    Filters filters = settings.filters();
    try {
      return replay.with(
          new Selected(
              filters,
              new Regexes(Filters.THREAD, filters.threads()),
              filters.judgesStacks() ? new StackFilter(filters, naming.join()) : null,
              inPeak));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** What waits for the collector peaks whenever that happens to be late, so it is left out. */
  private BitSet freedByApplication(NamedStacks named) {
    Routes routes = new Routes(calls.functions, settings);
    BitSet stacks = new BitSet();
    for (int stack = 0; stack < named.recorded.count(); stack++) {
      if (named.owner(stack) == Owner.APPLICATION) {
        Resource resource = routes.of(named, stack).resource();
        stacks.set(stack, resource == null || resource.nature != Resource.Nature.COLLECTED);
      }
    }
    return stacks;
  }

  /** Drops the stacks that turned out to be left to it, and says whether they shaped the peak. */
  private static boolean dropCollected(Profile profile, BitSet inPeak) {
    Amounts peak = profile.column(Cost.APPLICATION_PEAK);
    long whole = 0;
    long collected = 0;
    for (int stack : inPeak.stream().toArray()) {
      whole += peak.bytes(stack);
      if (profile.column(Cost.COLLECTED).samples(stack) > 0
          && profile.usage(new int[] {stack}).isLeftToCollector()) {
        collected += peak.bytes(stack);
        inPeak.clear(stack);
      }
    }
    return (double) collected > NOTABLE_SHARE * (double) whole;
  }

  /**
   * With no other run to add, the functions and the call tree are complete, so the replay need not
   * end before work on them begins.
   */
  private NamedStacks nameAndIndex(Stacks stacks) {
    NamedStacks named = name(stacks);
    calls.index();
    named.routesAhead =
        ForkJoinTask.adapt(() -> new Routes(calls.functions, settings).ofAll(named)).fork();
    return named;
  }

  private NamedStacks name(Stacks stacks) {
    namingAhead.join();
    return new NamedStacks(stacks, calls, settings.rawFrames());
  }

  private record Selected(
      Filters filters, Regexes threads, @Nullable StackFilter stacks, BitSet inPeak)
      implements Selection {
    @Override
    public @Nullable String leavesOut(int stack) {
      return stacks == null ? null : stacks.leavesOut(stack);
    }

    @Override
    public @Nullable String leavesOutThread(String name) {
      return filters.threads().isEmpty() || threads.findIn(name) ? null : Filters.THREAD;
    }

    @Override
    public boolean isInApplicationPeak(int stack) {
      return inPeak.get(stack);
    }

    @Override
    public long fromNanos() {
      return filters.fromNanos();
    }

    @Override
    public long toNanos() {
      return filters.toNanos();
    }
  }
}
