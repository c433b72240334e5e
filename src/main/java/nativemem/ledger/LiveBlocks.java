package nativemem.ledger;

import com.carrotsearch.hppc.LongIntHashMap;
import java.util.Arrays;

/** The blocks that are live, by address. A block is a slot number; zero means none. */
final class LiveBlocks {
  private static final int SIZE = 0;
  private static final int NANOS = 1;
  private static final int PAYER_AND_THREAD = 2;
  private static final int FIELDS = 3;
  // Pages, because doubling one array of millions of blocks would need three times their memory.
  private static final int PAGE_BITS = 13;
  private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

  private final LongIntHashMap slotByAddress = new LongIntHashMap(4096, 0.5);
  private long[][] pages = new long[0][];
  private int slots = 1;

  /** Released slots form a list through their NANOS field. */
  private int firstReleased;

  /** Stores a block, and returns the one that was live at the same address. */
  int put(long address, long size, long nanos, int payer, int thread) {
    int slot = firstReleased;
    if (slot != 0) {
      firstReleased = (int) nanos(slot);
    } else {
      slot = newSlot();
    }
    long[] page = pages[slot >>> PAGE_BITS];
    int at = (slot & PAGE_MASK) * FIELDS;
    page[at + SIZE] = size;
    page[at + NANOS] = nanos;
    page[at + PAYER_AND_THREAD] = (long) payer << Integer.SIZE | thread;
    return slotByAddress.put(address, slot);
  }

  /** Takes the block at this address out. Its fields stay readable until it is released. */
  int remove(long address) {
    return slotByAddress.remove(address);
  }

  void release(int slot) {
    long[] page = pages[slot >>> PAGE_BITS];
    int at = (slot & PAGE_MASK) * FIELDS;
    page[at + SIZE] = 0;
    page[at + NANOS] = firstReleased;
    firstReleased = slot;
  }

  /** Slots run from 1 to just below this. Those of size zero hold no block. */
  int slots() {
    return slots;
  }

  long size(int slot) {
    return field(slot, SIZE);
  }

  long nanos(int slot) {
    return field(slot, NANOS);
  }

  int payer(int slot) {
    return (int) (field(slot, PAYER_AND_THREAD) >>> Integer.SIZE);
  }

  int thread(int slot) {
    return (int) field(slot, PAYER_AND_THREAD);
  }

  private long field(int slot, int field) {
    return pages[slot >>> PAGE_BITS][(slot & PAGE_MASK) * FIELDS + field];
  }

  private int newSlot() {
    if (slots >>> PAGE_BITS == pages.length) {
      pages = Arrays.copyOf(pages, pages.length + 1);
      pages[pages.length - 1] = new long[FIELDS << PAGE_BITS];
    }
    return slots++;
  }
}
