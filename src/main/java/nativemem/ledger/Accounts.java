package nativemem.ledger;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import nativemem.profile.Amounts;
import nativemem.profile.Cost;
import nativemem.profile.Profile;
import nativemem.profile.Selection;
import nativemem.profile.Usage;
import org.apache.commons.lang3.Strings;

/**
 * Sums what was allocated, and what stayed unfreed, by stack, thread, size and filter.
 *
 * <p>A block's payer is its stack or, if a filter leaves it out, the complement of that filter's
 * number. So a payer below zero does not count.
 */
final class Accounts {
  /** What the ledger keeps for one thread. */
  static final class ThreadBook {
    /** The payer for the filter that leaves this thread out; zero if none does. */
    int leftOut;

    /** Whether it runs cleaners or finalizers for the garbage collector. */
    boolean collects;

    boolean finalizes;

    long lastEvent;
    long lastSamples;
    int freesSinceSample;
  }

  /** One cost, by each thing that it is summed by. */
  final class Sums {
    final Amounts byStack = new Amounts(0, interval);
    final Amounts byThread = new Amounts(0, interval);
    final Amounts bySize = new Amounts(SIZE_CLASSES, interval);
    final Amounts byFilter = new Amounts(0, interval);

    void dropMargins() {
      List.of(byStack, byThread, bySize, byFilter).forEach(Amounts::dropMargins);
    }

    void charge(int payer, int thread, long size, long sampledAt) {
      if (payer < 0) {
        byFilter.add(~payer, 1, size, sampledAt);
      } else {
        byStack.add(payer, 1, size, sampledAt);
        byThread.add(thread, 1, size, sampledAt);
        bySize.add(Long.SIZE - Long.numberOfLeadingZeros(size - 1), 1, size, sampledAt);
      }
    }
  }

  private static final int SIZE_CLASSES = 48;

  /** The kernel cuts a name to 15 characters. */
  private static final String[] COLLECTING_THREADS = {
    "Common-Cleaner",
    "Cleaner-",
    "Finalizer",
    "Reference Handl",
    "JNA Cleaner",
    "JavaCPP Dealloc",
    "Java2D Disposer"
  };

  final Sums allocated;
  final Sums unfreed;

  private final Catalog catalog;
  private final Selection selection;
  private final long interval;
  private final long fromNanos;
  private final long toNanos;
  private final Map<String, Integer> filters = new LinkedHashMap<>();
  private int[] payers = {};
  private ThreadBook[] threads = {};

  Accounts(Catalog catalog, Selection selection, long interval) {
    this.catalog = catalog;
    this.selection = selection;
    this.interval = interval;
    this.fromNanos = selection.fromNanos();
    this.toNanos = selection.toNanos();
    this.allocated = new Sums();
    this.unfreed = new Sums();
    payerFor(Profile.OUTSIDE_WINDOW);
  }

  int stacks() {
    return payers.length;
  }

  void resize(int stacks) {
    int known = payers.length;
    payers = Arrays.copyOf(payers, stacks);
    for (int stack = known; stack < stacks; stack++) {
      String reason = selection.leavesOut(stack);
      payers[stack] = reason == null ? stack : payerFor(reason);
    }
    allocated.byStack.resize(stacks);
    unfreed.byStack.resize(stacks);
  }

  int payer(int stack, ThreadBook thread, long nanos) {
    if (nanos < fromNanos || nanos > toNanos) {
      return ~0;
    }
    return thread.leftOut != 0 ? thread.leftOut : payers[stack];
  }

  ThreadBook thread(int id) {
    ThreadBook book = id < threads.length ? threads[id] : null;
    return book != null ? book : openThread(id);
  }

  Map<String, Usage> byThreadName() {
    Map<String, Usage> usage = new TreeMap<>();
    for (int id = 0; id < threads.length; id++) {
      if (allocated.byThread.samples(id) > 0) {
        String name = catalog.threadName(id);
        usage.put(
            name,
            usage
                .getOrDefault(name, Usage.ZERO)
                .plus(usage(allocated.byThread, unfreed.byThread, id)));
      }
    }
    return usage;
  }

  List<Usage> bySizeClass() {
    List<Usage> usage = new ArrayList<>();
    for (int size = 0; size < SIZE_CLASSES; size++) {
      usage.add(usage(allocated.bySize, unfreed.bySize, size));
    }
    return usage;
  }

  Map<String, Usage> byReasonLeftOut() {
    Map<String, Usage> usage = new HashMap<>();
    for (Map.Entry<String, Integer> filter : filters.entrySet()) {
      usage.put(filter.getKey(), usage(allocated.byFilter, unfreed.byFilter, filter.getValue()));
    }
    return usage;
  }

  private static Usage usage(Amounts allocated, Amounts unfreed, int row) {
    return Usage.of(Map.of(Cost.ALLOCATED, allocated, Cost.UNFREED, unfreed), new int[] {row});
  }

  private ThreadBook openThread(int id) {
    if (id >= threads.length) {
      threads = Arrays.copyOf(threads, 2 * id + 1);
      allocated.byThread.resize(threads.length);
      unfreed.byThread.resize(threads.length);
    }
    ThreadBook book = new ThreadBook();
    String reason = selection.leavesOutThread(catalog.threadName(id));
    book.leftOut = reason == null ? 0 : payerFor(reason);
    book.collects = Strings.CS.startsWithAny(catalog.threadName(id), COLLECTING_THREADS);
    book.finalizes = catalog.threadName(id).startsWith("Finalizer");
    threads[id] = book;
    return book;
  }

  private int payerFor(String reason) {
    Integer known = filters.putIfAbsent(reason, filters.size());
    allocated.byFilter.resize(filters.size());
    unfreed.byFilter.resize(filters.size());
    return ~(known != null ? known : filters.size() - 1);
  }
}
