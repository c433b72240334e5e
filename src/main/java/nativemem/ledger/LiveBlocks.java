package nativemem.ledger;

/**
 * The blocks that are live, by address. A library's map would keep keys and values apart, and the
 * cache misses of that are most of a replay's time; here a block's fields share one slot.
 */
final class LiveBlocks {
  private static final int ADDRESS = 0;
  private static final int SIZE = 1;
  private static final int NANOS = 2;
  private static final int PAYER_AND_THREAD = 3;
  private static final int FIELDS = 4;

  /** Open addressing, with linear probing. A slot of size zero is empty. */
  private long[] table;

  private int mask;
  private int count;

  /** Only so that the reads of {@link #prefetch} have a use. */
  long prefetched;

  /** Starts with room for so many, within reason: lost frees may leave far fewer live. */
  LiveBlocks(long expected) {
    int slots =
        Integer.highestOneBit((int) Math.max(1 << 12, Math.min(expected * 11 / 4, 1 << 23)));
    table = new long[FIELDS * slots];
    mask = slots - 1;
  }

  /** Reads the slots that a batch will need. Cache misses overlap in a loop as tight as this. */
  void prefetch(EventBatch batch) {
    long[] slots = table;
    long sum = 0;
    for (int event = 0; event < batch.count; event++) {
      sum += slots[home(batch.address(event)) * FIELDS + SIZE];
    }
    prefetched = sum;
  }

  /** The slot of the block at this address or, if there is none, the empty slot for it. */
  int find(long address) {
    long[] slots = table;
    int slot = home(address);
    while (slots[slot * FIELDS + SIZE] != 0 && slots[slot * FIELDS + ADDRESS] != address) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** Fills the slot that {@link #find} gave. This and {@link #remove} may move other blocks. */
  void set(int slot, long address, long size, long nanos, int payer, int thread) {
    int at = slot * FIELDS;
    count += table[at + SIZE] == 0 ? 1 : 0;
    table[at + ADDRESS] = address;
    table[at + SIZE] = size;
    table[at + NANOS] = nanos;
    table[at + PAYER_AND_THREAD] = (long) payer << Integer.SIZE | thread;
    if (count > mask / 4 * 3) {
      grow();
    }
  }

  /** Closes the gap with whichever of the following blocks had to pass it. */
  void remove(int slot) {
    long[] slots = table;
    int gap = slot;
    for (int next = (slot + 1) & mask; slots[next * FIELDS + SIZE] != 0; next = (next + 1) & mask) {
      if (((next - home(slots[next * FIELDS + ADDRESS])) & mask) >= ((next - gap) & mask)) {
        copy(slots, next, gap);
        gap = next;
      }
    }
    slots[gap * FIELDS + SIZE] = 0;
    count--;
  }

  /** Slots run from zero to just below this. */
  int slots() {
    return mask + 1;
  }

  long size(int slot) {
    return table[slot * FIELDS + SIZE];
  }

  long nanos(int slot) {
    return table[slot * FIELDS + NANOS];
  }

  int payer(int slot) {
    return (int) (table[slot * FIELDS + PAYER_AND_THREAD] >>> Integer.SIZE);
  }

  int thread(int slot) {
    return (int) table[slot * FIELDS + PAYER_AND_THREAD];
  }

  private int home(long address) {
    return (int) ((address * 0x9E3779B97F4A7C15L) >>> Integer.SIZE) & mask;
  }

  private void grow() {
    long[] old = table;
    table = new long[2 * old.length];
    mask = 2 * mask + 1;
    for (int slot = 0; slot < old.length / FIELDS; slot++) {
      if (old[slot * FIELDS + SIZE] != 0) {
        copy(old, slot, find(old[slot * FIELDS + ADDRESS]));
      }
    }
  }

  private void copy(long[] from, int slot, int to) {
    table[to * FIELDS + ADDRESS] = from[slot * FIELDS + ADDRESS];
    table[to * FIELDS + SIZE] = from[slot * FIELDS + SIZE];
    table[to * FIELDS + NANOS] = from[slot * FIELDS + NANOS];
    table[to * FIELDS + PAYER_AND_THREAD] = from[slot * FIELDS + PAYER_AND_THREAD];
  }
}
