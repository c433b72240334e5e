package nativemem.ledger;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import nativemem.ledger.Accounts.ThreadBook;
import nativemem.profile.Profile;
import nativemem.profile.RecordingInfo;
import nativemem.profile.Selection;
import nativemem.profile.Usage;
import nativemem.profile.Warning;

/** Matches frees to allocations, run by run, and keeps the sums that make a {@link Profile}. */
public final class Ledger {
  /** No real allocation is this large, so readers treat a larger size as damage. */
  public static final long MAX_BLOCK_BYTES = 1L << 44;

  /** Unhooked code frees a few blocks in every process. More than this share means lost events. */
  private static final double MISSING_FREES_SHARE = 0.001;

  private static final int MISSING_FREES_FLOOR = 50;

  private final Accounts accounts;
  private final Levels levels;
  private final boolean matchFrees;
  private long events;
  private long mallocs;
  private long allocatedBytes;
  private long missingFrees;
  private long coincidentApplicationPeak;

  /** Without {@code matchFrees} only allocated bytes are summed, which needs no ordering. */
  public Ledger(Catalog catalog, Selection selection, boolean matchFrees) {
    this.accounts = new Accounts(catalog, selection);
    this.levels = new Levels(accounts.all());
    this.matchFrees = matchFrees;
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

  public Profile close(RecordingInfo info, List<Warning> readersWarnings) {
    List<Warning> warnings = new ArrayList<>(readersWarnings);
    if (missingFrees >= Math.max(MISSING_FREES_FLOOR, mallocs * MISSING_FREES_SHARE)) {
      warnings.add(
          Warning.note(
              "missing-frees",
              null,
              "The recording lacks at least "
                  + missingFrees
                  + " frees: their addresses were allocated again. The profiler dropped events, or a library frees memory where the profiler cannot see it. Some blocks shown as unfreed may have been freed."));
    }
    long interval = info.interval();
    return new Profile(
        accounts.entries(interval),
        accounts.byThreadName(interval),
        accounts.bySizeClass(interval),
        accounts.byReasonLeftOut(interval),
        matchFrees ? levels.timeline() : null,
        coincidentApplicationPeak,
        info,
        warnings);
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
      mallocs++;
      allocatedBytes += Account.weight(size, interval);
      if (allocatedBytes < 0) {
        throw new IOException(
            "The recorded sizes add up to more than 8 EiB, so the file is damaged. Record again.");
      }
      ThreadBook thread = accounts.thread(threadId);
      int payer = accounts.payer(stack, thread, nanos);
      Account account = accounts.get(payer);
      accounts.charge(Account.ALLOCATED, account, thread, size, interval);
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
      if (account.counted) {
        levels.rise(account, size, interval, nanos);
      }
      if (account.application) {
        thread.application.change(Account.weight(size, interval), nanos);
      }
    }

    private void free(Session session, long nanos, int threadId, long address) {
      levels.advanceTo(nanos);
      ThreadBook thread = accounts.thread(threadId);
      if (!lateFrees.isLate(address, nanos, threadId, thread.lastEvent)) {
        int block = blocks.remove(address);
        if (block != 0) {
          end(session, block, nanos);
        }
      }
      thread.lastEvent = ++events;
    }

    private void end(Session session, int block, long nanos) {
      Account account = accounts.get(blocks.payer(block));
      long size = blocks.size(block);
      long born = blocks.nanos(block);
      long interval = born >= session.offsetNanos() ? session.interval() : run.intervalAt(born);
      if (account.counted) {
        levels.fall(account, size, interval);
      }
      if (account.application) {
        accounts
            .thread(blocks.thread(block))
            .application
            .change(-Account.weight(size, interval), nanos);
      }
      if (nanos - born < Usage.SHORT_LIFE_NANOS) {
        account.add(Account.SHORT_LIVED, 1, size, interval);
      }
      blocks.release(block);
    }

    void finish() {
      for (int block = 1; block < blocks.slots(); block++) {
        if (blocks.size(block) != 0) {
          accounts.charge(
              Account.UNFREED,
              accounts.get(blocks.payer(block)),
              accounts.thread(blocks.thread(block)),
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
