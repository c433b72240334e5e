package nativemem.ledger;

import java.io.IOException;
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
import nativemem.profile.Warning;

/** Matches frees to allocations, run by run, and keeps the sums that make a {@link Profile}. */
public final class Ledger {
  /** No real allocation is this large, so readers treat a larger size as damage. */
  public static final long MAX_BLOCK_BYTES = 1L << 44;

  private final Catalog catalog;
  private final Accounts accounts;
  private final Levels levels;
  private final Amounts shortLived;
  private final boolean matchFrees;

  private long events;
  private long allocatedBytes;
  private long missingFrees;
  private long coincidentApplicationPeak;

  /**
   * @param interval the largest sampling interval of any session
   * @param matchFrees without it only allocated bytes are summed, which needs no ordering
   */
  public Ledger(Catalog catalog, Selection selection, long interval, boolean matchFrees) {
    this.catalog = catalog;
    this.accounts = new Accounts(catalog, selection, interval);
    this.levels = new Levels(selection, interval);
    this.shortLived = new Amounts(0, interval);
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
  }

  /** How many blocks were certainly freed without a recorded free. */
  public long missingFrees() {
    return missingFrees;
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
    return new Profile(
        stacks,
        costs,
        levels.liveChanges.build(stacks.count()),
        accounts.byThreadName(),
        accounts.bySizeClass(),
        accounts.byReasonLeftOut(),
        matchFrees ? levels.timeline() : null,
        coincidentApplicationPeak,
        processes,
        info,
        warnings);
  }

  private void resize(int stacks) {
    if (stacks != accounts.stacks()) {
      accounts.resize(stacks);
      levels.resize(stacks);
      shortLived.resize(stacks);
    }
  }

  /** The state that lasts for one process. */
  private final class Replay {
    private final Run run;
    private final LiveBlocks blocks = new LiveBlocks();
    private final LateFrees lateFrees = new LateFrees();

    Replay(Run run) {
      this.run = run;
    }

    void apply(Session session, EventBatch batch) throws IOException {
      for (int i = 0; i < batch.count; i++) {
        long size = batch.size(i);
        long nanos = Math.max(session.offsetNanos(), session.nanosAt(batch.tick(i)));
        if (size != 0) {
          malloc(session, nanos, batch.thread(i), batch.stack(i), batch.address(i), size);
        } else if (matchFrees) {
          free(session, nanos, batch.thread(i), batch.address(i));
        }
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
      }
      Accounts.ThreadBook thread = accounts.thread(threadId);
      int payer = accounts.payer(stack, thread, nanos);
      accounts.allocated.charge(payer, threadId, size, interval);
      if (!matchFrees) {
        return;
      }
      levels.advanceTo(nanos);
      thread.lastEvent = ++events;
      int previous = blocks.put(address, size, nanos, payer, threadId);
      if (previous != 0) {
        end(session, previous, nanos);
        lateFrees.addressReused(address, events, nanos, threadId);
      }
      if (payer >= 0) {
        levels.change(payer, 1, size, interval, nanos);
        if (levels.isApplication(payer)) {
          thread.application.change(Amounts.weight(size, interval), nanos);
        }
      }
    }

    private void free(Session session, long nanos, int threadId, long address) {
      levels.advanceTo(nanos);
      Accounts.ThreadBook thread = accounts.thread(threadId);
      if (!lateFrees.isLate(address, nanos, threadId, thread.lastEvent)) {
        int block = blocks.remove(address);
        if (block != 0) {
          end(session, block, nanos);
        }
      }
      thread.lastEvent = ++events;
    }

    private void end(Session session, int block, long nanos) {
      int payer = blocks.payer(block);
      if (payer >= 0) {
        long size = blocks.size(block);
        long born = blocks.nanos(block);
        long interval = born >= session.offsetNanos() ? session.interval() : run.intervalAt(born);
        levels.change(payer, -1, size, interval, nanos);
        if (levels.isApplication(payer)) {
          accounts
              .thread(blocks.thread(block))
              .application
              .change(-Amounts.weight(size, interval), nanos);
        }
        if (nanos - born < Cost.SHORT_LIFE_NANOS) {
          shortLived.add(payer, 1, size, interval);
        }
      }
      blocks.release(block);
    }

    void finish() {
      for (int block = 1; block < blocks.slots(); block++) {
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
      }
      missingFrees += lateFrees.missingFrees();
      coincidentApplicationPeak =
          Math.max(coincidentApplicationPeak, ThreadPeak.endRun(accounts.threadPeaks()));
    }
  }
}
