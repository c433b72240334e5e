package nativemem.ledger;

import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.ProcessHistory;
import nativemem.profile.Profile;
import nativemem.profile.RecordingInfo;
import nativemem.profile.Selection;
import nativemem.profile.Stacks;
import nativemem.profile.Timeline;
import nativemem.profile.Warning;
import org.jspecify.annotations.Nullable;

/** Matches frees to allocations, run by run, and keeps the sums that make a {@link Profile}. */
public final class Ledger {
  /** No real allocation is this large, so readers treat a larger size as damage. */
  public static final long MAX_BLOCK_BYTES = 1L << 44;

  private final Catalog catalog;
  private final Accounts accounts;
  private final Levels levels;
  private final Amounts shortLived;
  private final Amounts collected;
  private final Amounts finalized;
  private final Amounts freedUnseen;
  private final Strandings strandings;
  private final LoopDetector loops = new LoopDetector();
  private final Selection selection;
  private final long largestInterval;
  private final boolean matchFrees;

  private byte[] lastBirths = {};
  private int firstPoint = Timeline.POINTS - 1;
  private int lastPoint = Timeline.POINTS - 1;

  private long events;
  private long allocatedBytes;
  private long missingFrees;
  private long droppedFrees;

  /**
   * @param interval the largest sampling interval of any session
   * @param matchFrees without it only allocated bytes are summed, which needs no ordering
   */
  public Ledger(Catalog catalog, Selection selection, long interval, boolean matchFrees) {
    this.catalog = catalog;
    this.accounts = new Accounts(catalog, selection, interval);
    this.levels = new Levels(selection, interval);
    this.shortLived = new Amounts(0, interval);
    this.collected = new Amounts(0, interval);
    this.finalized = new Amounts(0, interval);
    this.freedUnseen = new Amounts(0, interval);
    this.strandings = new Strandings(interval);
    this.selection = selection;
    this.largestInterval = interval;
    this.matchFrees = matchFrees;
    resize(catalog.stacks().count());
  }

  public void replay(Run run) throws IOException {
    Replay replay = new Replay(run);
    levels.startRun(run.durationNanos());
    for (Session session : run.sessions()) {
      Relay.Producer events =
          matchFrees ? new TimeOrder(session.segments()) : new FileOrder(session.segments());
      Relay.run(events, matchFrees, batch -> replay.apply(session, batch));
    }
    replay.finish();
    firstPoint = Math.min(firstPoint, run.pointAt(selection.fromNanos()));
    lastPoint =
        Math.min(lastPoint, run.pointAt(Math.min(selection.toNanos(), run.completeNanos())));
  }

  /** How many blocks were certainly freed without a recorded free. */
  public long missingFrees() {
    return missingFrees;
  }

  /**
   * Those of them at stacks whose frees are mostly recorded. The others' are made where no hook
   * sees.
   */
  public long droppedFrees() {
    return droppedFrees;
  }

  /** Whether the sampling may have kept step with a loop, so that no margin of error holds. */
  public boolean isAliased() {
    return LoopDetector.canKeepStep(largestInterval) && loops.sawLoop();
  }

  public Profile close(List<ProcessHistory> processes, RecordingInfo info, List<Warning> warnings) {
    Stacks stacks = catalog.stacks();
    resize(stacks.count());
    Map<Cost, Amounts> costs = new EnumMap<>(Cost.class);
    costs.put(Cost.ALLOCATED, accounts.allocated.byStack);
    costs.put(Cost.UNFREED, accounts.unfreed.byStack);
    costs.put(Cost.PEAK, levels.peak.shares);
    costs.put(Cost.APPLICATION_PEAK, levels.applicationPeak.shares);
    costs.put(Cost.SHORT_LIVED, shortLived);
    costs.put(Cost.STRANDED, strandings.stranded);
    costs.put(Cost.COLLECTED, collected);
    costs.put(Cost.FINALIZED, finalized);
    costs.put(Cost.FREED_UNSEEN, freedUnseen);
    if (isAliased()) {
      costs.values().forEach(Amounts::dropMargins);
      accounts.allocated.dropMargins();
      accounts.unfreed.dropMargins();
    }
    return new Profile(
        stacks,
        costs,
        levels.liveChanges.build(stacks.count()),
        strandings.lives(lastBirths, firstPoint, Math.max(firstPoint, lastPoint)),
        ThreadNames.publishable(accounts.byThreadName(), stacks),
        accounts.bySizeClass(),
        accounts.byReasonLeftOut(),
        matchFrees ? levels.timeline() : null,
        processes,
        info,
        warnings);
  }

  private void resize(int stacks) {
    if (stacks != accounts.stacks()) {
      accounts.resize(stacks);
      levels.resize(stacks);
      shortLived.resize(stacks);
      collected.resize(stacks);
      finalized.resize(stacks);
      freedUnseen.resize(stacks);
      strandings.resize(stacks);
      lastBirths = Arrays.copyOf(lastBirths, stacks);
    }
  }

  /** The state that lasts for one process. */
  private final class Replay {
    private final Run run;
    private final LiveBlocks blocks;
    private final Lifetimes lifetimes;
    private final LateFrees lateFrees;
    private long lastNanos;

    Replay(Run run) {
      this.run = run;
      this.blocks = new LiveBlocks(matchFrees ? run.unmatchedMallocs() : 0);
      this.lifetimes = new Lifetimes(run.durationNanos(), accounts.stacks());
      this.lateFrees = new LateFrees(lifetimes);
    }

    void apply(Session session, EventBatch batch) throws IOException {
      blocks.prefetch(batch);
      for (int i = 0; i < batch.count; i++) {
        long size = batch.size(i);
        long nanos = Math.max(session.offsetNanos(), session.nanosAt(batch.tick(i)));
        if (size != 0) {
          malloc(session, nanos, batch.thread(i), batch.stack(i), batch.address(i), size);
        } else if (matchFrees) {
          free(session, nanos, batch.thread(i), batch.address(i));
        }
      }
      if (batch.count > 0) {
        lastNanos = session.nanosAt(batch.tick(batch.count - 1));
      }
    }

    private void malloc(
        Session session, long nanos, int threadId, int stack, long address, long size)
        throws IOException {
      long interval = session.interval();
      allocatedBytes += Amounts.weight(size, interval);
      if (allocatedBytes < 0) {
        throw new IOException(
            "The recorded sizes add up to more than 8 EiB, so the file is damaged. Record again.");
      }
      if (stack >= accounts.stacks()) {
        resize(2 * stack + 1); // The decoder has met a lost stack.
        lifetimes.resize(accounts.stacks());
      }
      Accounts.ThreadBook thread = accounts.thread(threadId);
      int payer = accounts.payer(stack, thread, nanos);
      accounts.allocated.charge(payer, threadId, size, interval);
      if (size < interval) {
        loops.sample(thread, stack);
      }
      if (!matchFrees) {
        return;
      }
      levels.advanceTo(nanos);
      thread.lastEvent = ++events;
      int slot = blocks.find(address);
      if (blocks.size(slot) != 0) {
        lateFrees.addressReused(address, events, nanos, threadId, blocks.payer(slot));
        end(session, slot, nanos, null);
      }
      blocks.set(slot, address, size, nanos, payer, threadId);
      if (payer >= 0) {
        lastBirths[payer] = (byte) Math.max(lastBirths[payer], levels.point());
        levels.change(payer, 1, size, interval, nanos);
      }
    }

    private void free(Session session, long nanos, int threadId, long address) {
      levels.advanceTo(nanos);
      Accounts.ThreadBook thread = accounts.thread(threadId);
      if (!lateFrees.isLate(address, nanos, threadId, thread.lastEvent)) {
        int slot = blocks.find(address);
        if (blocks.size(slot) != 0) {
          end(session, slot, nanos, thread);
          blocks.remove(slot);
        }
      }
      thread.freesSinceSample++;
      thread.lastEvent = ++events;
    }

    private void end(Session session, int block, long nanos, Accounts.@Nullable ThreadBook freer) {
      int payer = blocks.payer(block);
      if (payer >= 0) {
        long size = blocks.size(block);
        long born = blocks.nanos(block);
        long interval = born >= session.offsetNanos() ? session.interval() : run.intervalAt(born);
        levels.change(payer, -1, size, interval, nanos);

        lifetimes.freed(payer, born, nanos);
        if (freer != null && freer.collects) {
          collected.add(payer, 1, size, interval);
          if (freer.finalizes) {
            finalized.add(payer, 1, size, interval);
          }
        }
        if (nanos - born < Cost.SHORT_LIFE_NANOS) {
          shortLived.add(payer, 1, size, interval);
        }
      }
    }

    void finish() {
      for (int block = 0; block < blocks.slots(); block++) {
        if (blocks.size(block) != 0) {
          accounts.unfreed.charge(
              blocks.payer(block),
              blocks.thread(block),
              blocks.size(block),
              run.intervalAt(blocks.nanos(block)));
        }
      }
      if (matchFrees) {
        levels.endRun();
        strandings.addRun(run, blocks, lifetimes, Math.max(run.completeNanos(), lastNanos));
      }
      missingFrees += lateFrees.missingFrees();
      for (int stack = 0; stack < accounts.stacks(); stack++) {
        int lost = lifetimes.lostFrees(stack);
        if (lost > 0) {
          long freed =
              accounts.allocated.byStack.samples(stack) - accounts.unfreed.byStack.samples(stack);
          droppedFrees += 2L * lost < freed ? lost : 0;
          freedUnseen.add(stack, lost, 0, 0);
        }
      }
    }
  }
}
