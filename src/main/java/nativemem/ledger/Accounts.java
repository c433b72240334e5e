package nativemem.ledger;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import nativemem.profile.Profile;
import nativemem.profile.Selection;
import nativemem.profile.Stack;
import nativemem.profile.Usage;
import org.jspecify.annotations.Nullable;

/** Finds the accounts that an allocation is charged to, and opens them on first use. */
final class Accounts {
  /** One thread's account and the state that the ledger keeps for it. */
  static final class ThreadBook {
    final Account account = new Account(true, false);

    /** The account of the filter that leaves this thread out; zero if none does. */
    int leftOut;

    long lastEvent;
    final ThreadPeak application = new ThreadPeak();
  }

  private static final int SIZE_CLASSES = 48;

  private final Catalog catalog;
  private final Selection selection;
  private final long fromNanos;
  private final long toNanos;

  /** Every stack's and filter's account, by number. Zero is the time window's. */
  private final List<Account> numbered = new ArrayList<>();

  private final Map<String, Integer> leftOut = new LinkedHashMap<>();
  private final Account[] sizeClasses = new Account[SIZE_CLASSES];
  private int[] accountOfStack = new int[1024];
  private @Nullable ThreadBook[] threads = new ThreadBook[64];

  Accounts(Catalog catalog, Selection selection) {
    this.catalog = catalog;
    this.selection = selection;
    this.fromNanos = selection.fromNanos();
    this.toNanos = selection.toNanos();
    Arrays.setAll(sizeClasses, unused -> new Account(true, false));
    leftOutAccount(Profile.OUTSIDE_WINDOW);
  }

  /** The number of the account that pays: the stack's own, unless a filter leaves the block out. */
  int payer(int stack, ThreadBook thread, long nanos) {
    if (nanos < fromNanos || nanos > toNanos) {
      return 0;
    }
    if (thread.leftOut != 0) {
      return thread.leftOut;
    }
    int number = stack < accountOfStack.length ? accountOfStack[stack] : 0;
    return number != 0 ? number : openStack(stack);
  }

  Account get(int number) {
    return numbered.get(number);
  }

  List<Account> all() {
    return numbered;
  }

  ThreadBook thread(int id) {
    ThreadBook book = id < threads.length ? threads[id] : null;
    return book != null ? book : openThread(id);
  }

  /** Adds a block to a column of its payer and, if it counts, of its thread and size class. */
  void charge(int column, Account payer, ThreadBook thread, long size, long interval) {
    payer.add(column, 1, size, interval);
    if (payer.counted) {
      thread.account.add(column, 1, size, interval);
      sizeClasses[Long.SIZE - Long.numberOfLeadingZeros(size - 1)].add(column, 1, size, interval);
    }
  }

  List<ThreadPeak> threadPeaks() {
    List<ThreadPeak> peaks = new ArrayList<>();
    for (ThreadBook thread : threads) {
      if (thread != null) {
        peaks.add(thread.application);
      }
    }
    return peaks;
  }

  List<Profile.Entry> entries(long interval) {
    List<Profile.Entry> entries = new ArrayList<>();
    for (int stack = 0; stack < accountOfStack.length; stack++) {
      Account account = get(accountOfStack[stack]);
      if (account.counted) {
        entries.add(
            new Profile.Entry(catalog.stackAt(stack), account.usage(interval), account.history()));
      }
    }
    return entries;
  }

  Map<String, Usage> byThreadName(long interval) {
    Map<String, Usage> usage = new TreeMap<>();
    for (int id = 0; id < threads.length; id++) {
      ThreadBook thread = threads[id];
      if (thread != null && thread.account.isUsed()) {
        usage.merge(catalog.threadName(id), thread.account.usage(interval), Usage::plus);
      }
    }
    return usage;
  }

  List<Usage> bySizeClass(long interval) {
    List<Usage> usage = new ArrayList<>();
    for (Account account : sizeClasses) {
      usage.add(account.usage(interval));
    }
    return usage;
  }

  Map<String, Usage> byReasonLeftOut(long interval) {
    Map<String, Usage> usage = new HashMap<>();
    leftOut.forEach((reason, number) -> usage.put(reason, get(number).usage(interval)));
    return usage;
  }

  private int openStack(int id) {
    if (id >= accountOfStack.length) {
      accountOfStack = Arrays.copyOf(accountOfStack, id * 2);
    }
    Stack stack = catalog.stackAt(id);
    String reason = selection.leavesOut(stack);
    accountOfStack[id] =
        reason != null
            ? leftOutAccount(reason)
            : open(new Account(true, selection.isApplication(stack)));
    return accountOfStack[id];
  }

  private ThreadBook openThread(int id) {
    if (id >= threads.length) {
      threads = Arrays.copyOf(threads, id * 2);
    }
    ThreadBook book = new ThreadBook();
    String reason = selection.leavesOutThread(catalog.threadName(id));
    book.leftOut = reason == null ? 0 : leftOutAccount(reason);
    threads[id] = book;
    return book;
  }

  private int leftOutAccount(String reason) {
    return leftOut.computeIfAbsent(reason, unused -> open(new Account(false, false)));
  }

  private int open(Account account) {
    numbered.add(account);
    return numbered.size() - 1;
  }
}
