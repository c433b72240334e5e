package nativemem.ledger;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Recognises frees that were stamped after their address had been handed out again.
 *
 * <p>The profiler stamps a free once {@code free()} has returned, so another thread's malloc of the
 * same address can come first. That malloc ends the old block and leaves a debt. The next free of
 * the address pays the debt, and frees nothing, if it comes from another thread that has logged no
 * event since: only such a thread can have been inside {@code free()} all along.
 */
final class LateFrees {
  /** No thread is held up this long, so an older debt belongs to a free that was never recorded. */
  private static final long EXPIRY_NANOS = 5_000_000_000L;

  private static final int MAX_DEBTS_PER_ADDRESS = 16;

  private record Debt(long event, long nanos, int thread, int payer) {}

  private final LongObjectHashMap<List<Debt>> debts = new LongObjectHashMap<>();
  private final Lifetimes lifetimes;
  private long nextSweepNanos;
  private long unpaid;

  LateFrees(Lifetimes lifetimes) {
    this.lifetimes = lifetimes;
  }

  private void owe(int payer, int frees) {
    unpaid += frees;
    if (payer >= 0) {
      lifetimes.lostFree(payer, frees);
    }
  }

  /** Notes that this malloc found its address still live, in a block that this payer had. */
  void addressReused(long address, long event, long nanos, int thread, int payer) {
    if (nanos >= nextSweepNanos) {
      debts.removeAll((unused, owed) -> nanos - owed.get(owed.size() - 1).nanos > EXPIRY_NANOS);
      nextSweepNanos = nanos + EXPIRY_NANOS;
    }
    List<Debt> owed = debts.get(address);
    if (owed == null) {
      owed = new ArrayList<>(1);
      debts.put(address, owed);
    } else if (owed.size() == MAX_DEBTS_PER_ADDRESS) {
      owed.remove(0);
    }
    owed.add(new Debt(event, nanos, thread, payer));
    owe(payer, 1);
  }

  /** Whether this free belongs to a block that a malloc has already ended. */
  boolean isLate(long address, long nanos, int thread, long threadsLastEvent) {
    List<Debt> owed = debts.isEmpty() ? null : debts.get(address);
    for (int i = 0; owed != null && i < owed.size(); i++) {
      Debt debt = owed.get(i);
      if (debt.thread != thread
          && threadsLastEvent < debt.event
          && nanos - debt.nanos <= EXPIRY_NANOS) {
        owed.remove(i);
        if (owed.isEmpty()) {
          debts.remove(address);
        }
        owe(debt.payer, -1);
        return true;
      }
    }
    return false;
  }

  /** How many blocks were certainly freed without a recorded free. */
  long missingFrees() {
    return unpaid;
  }
}
