package nativemem.attribution;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.IntStream;
import nativemem.attribution.rules.Owner;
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

  private final Settings settings;
  private final CallTree calls;

  public Analyser(Settings settings) {
    this.settings = settings;
    this.calls = new CallTree(new Functions(settings));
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
        new Settings(settings.rawFrames(), settings.app(), settings.renames(), applied));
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
    ForkJoinTask<NamedStacks> naming = ForkJoinTask.adapt(() -> name(stacks)).fork();
    Filters filters = settings.filters();
    Profile profile;
    try {
      profile =
          replay.with(
              new Selected(
                  filters,
                  new Regexes(Filters.THREAD, filters.threads()),
                  filters.judgesStacks() ? new StackFilter(filters, naming.join()) : null,
                  withApplicationPeak ? naming.join() : null));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    NamedStacks named = naming.join();
    boolean metLostStacks = profile.stacks().count() > stacks.count();
    return metLostStacks ? analyse(profile) : Analysis.of(profile, named, settings);
  }

  private NamedStacks name(Stacks stacks) {
    return new NamedStacks(stacks, calls, settings.rawFrames());
  }

  private record Selected(
      Filters filters, Regexes threads, @Nullable StackFilter stacks, @Nullable NamedStacks owners)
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
      return owners != null
          && stack < owners.recorded.count()
          && owners.owner(stack) == Owner.APPLICATION;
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
