package nativemem.process;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import nativemem.profile.ProcessHistory;
import org.jspecify.annotations.Nullable;

/**
 * What one {@code VM.info}, {@code hs_err} file or {@code GC.heap_info} says about memory.
 *
 * <p>This is the allowlist. Those texts hold arguments and the environment, of which nothing is
 * kept.
 */
final class JvmFacts {
  /** All are bytes. */
  enum Fact {
    RESIDENT,
    RESIDENT_FILES,
    MALLOC_OUTSTANDING,
    /** Free in glibc's arenas, whether resident or not. */
    MALLOC_FREE,
    HEAP_MAX,
    HEAP_COMMITTED,
    HEAP_USED,
    EDEN_USED,

    METASPACE,
    CLASS_SPACE,
    /** The size of metaspace at which the JVM next collects classes. It rises if they stay. */
    METASPACE_THRESHOLD,
    CODE_USED
  }

  private record Rule(String mark, Pattern pattern, BiConsumer<JvmFacts, Matcher> action) {
    Rule(String mark, String pattern, BiConsumer<JvmFacts, Matcher> action) {
      this(mark, Pattern.compile(pattern), action);
    }

    /** For a pattern whose first group is the size of this fact. */
    Rule(String mark, String pattern, Fact fact) {
      this(mark, pattern, (facts, line) -> facts.set(fact, size(line, 1)));
    }
  }

  private static final String SIZE = "(\\d{1,13}[BKMG])";
  private static final String ADDRESS = "0x([0-9a-f]{1,16})";

  private static final Pattern USED = Pattern.compile("(?:ZHeap| total .*,) used " + SIZE);

  /** Only for the first description of the heap: the history of collections repeats these lines. */
  private static final List<Rule> HEAP_RULES =
      List.of(
          new Rule(
              " total ",
              SIZE + ", used " + SIZE + " \\[" + ADDRESS + ",.* " + ADDRESS + "\\)",
              (facts, line) -> {
                facts.add(Fact.HEAP_COMMITTED, size(line, 1));
                facts.add(Fact.HEAP_USED, size(line, 2));
                facts.heap = facts.heap.with(range(line, 3));
              }),
          new Rule(
              "eden space",
              "used \\[" + ADDRESS + ", ?" + ADDRESS,
              (facts, line) -> facts.add(Fact.EDEN_USED, range(line, 1).size())),
          new Rule(
              "region size",
              "young \\(" + SIZE + "\\), \\d+ survivors \\(" + SIZE,
              (facts, line) -> facts.add(Fact.EDEN_USED, size(line, 1) - size(line, 2))),
          new Rule(
              "ZHeap",
              "used " + SIZE + ", capacity " + SIZE + ", max capacity " + SIZE,
              (facts, line) -> facts.setHeap(size(line, 1), size(line, 2), size(line, 3))),
          new Rule(
              " committed, ",
              SIZE + " max, .* " + SIZE + " committed, " + SIZE + " used",
              (facts, line) -> facts.setHeap(size(line, 3), size(line, 2), size(line, 1))),
          new Rule(
              "- [0x",
              "- \\[" + ADDRESS + ", " + ADDRESS + "\\)",
              (facts, line) -> facts.heap = facts.heap.with(range(line, 1))));

  private static final List<Rule> RULES =
      List.of(
          new Rule(
              "Heap address",
              ADDRESS + ", size: (\\d{1,9}) MB",
              (facts, line) ->
                  facts.heap =
                      facts.heap.with(sized(line.group(1), Long.parseLong(line.group(2)) << 20))),
          new Rule(
              "class space mapped at",
              ADDRESS + "-" + ADDRESS,
              (facts, line) -> facts.classSpace = range(line, 1)),
          new Rule(
              "class space size",
              "(\\d{1,13}) Address: " + ADDRESS,
              (facts, line) ->
                  facts.classSpace = sized(line.group(2), Long.parseLong(line.group(1)))),
          new Rule("Metaspace used", "committed " + SIZE, Fact.METASPACE),
          new Rule("class space used", "committed " + SIZE, Fact.CLASS_SPACE),
          new Rule(
              "Current GC threshold",
              "(\\d{1,9})[.,](\\d\\d) ([KMG])B",
              (facts, line) ->
                  facts.set(
                      Fact.METASPACE_THRESHOLD,
                      (Long.parseLong(line.group(1) + line.group(2)) << shift(line.group(3)))
                          / 100)),
          new Rule(
              " max_used=",
              " used=" + SIZE,
              (facts, line) -> facts.add(Fact.CODE_USED, size(line, 1))),
          new Rule("Resident Set Size", "Size: " + SIZE + " \\(peak", Fact.RESIDENT),
          new Rule("Resident Set Size", "file: " + SIZE + ", shmem: " + SIZE, Fact.RESIDENT_FILES),
          // An older glibc counts in 32 bits, and the JVM then says that it "may have wrapped".
          new Rule(
              "C-Heap outstanding",
              "allocations: " + SIZE + ", retained: " + SIZE + "(?!.*wrapped)",
              (facts, line) -> {
                facts.set(Fact.MALLOC_OUTSTANDING, size(line, 1));
                facts.set(Fact.MALLOC_FREE, size(line, 2));
              }),
          new Rule(
              "elapsed time: ",
              "elapsed time: (\\d{1,9})[.,](\\d{3})",
              (facts, line) ->
                  facts.uptimeNanos = Long.parseLong(line.group(1) + line.group(2)) * 1_000_000));

  AddressRange heap = AddressRange.NONE;
  AddressRange classSpace = AddressRange.NONE;
  @Nullable Long uptimeNanos;

  private final Map<Fact, Long> stated = new EnumMap<>(Fact.class);
  private boolean pastHeap;
  private boolean isZgc;
  private @Nullable CollectionHistory collections;

  /** Takes a line whose spaces are normalised. */
  void accept(String line) {
    if (line.contains("GC Heap History") || line.contains("Heap Usage History")) {
      collections = new CollectionHistory();
    }
    pastHeap |= line.contains("Metaspace used") || collections != null;
    if (!pastHeap) {
      apply(HEAP_RULES, line);
      isZgc |= line.contains("ZHeap");
    } else if (collections != null && !collections.isMark(line) && line.contains(" used ")) {
      Matcher used = USED.matcher(line);
      collections.addUsed(used.find() ? size(used, 1) : 0);
    }
    apply(RULES, line);
  }

  private void apply(List<Rule> rules, String line) {
    for (Rule rule : rules) {
      if (line.contains(rule.mark)) {
        Matcher match = rule.pattern.matcher(line);
        if (match.find()) {
          rule.action.accept(this, match);
        }
      }
    }
  }

  boolean has(Fact fact) {
    return stated.containsKey(fact);
  }

  /** Zero if it was not stated. */
  long get(Fact fact) {
    return stated.getOrDefault(fact, 0L);
  }

  boolean isEmpty() {
    return !has(Fact.HEAP_USED) && !has(Fact.RESIDENT);
  }

  @Nullable Long maxHeap() {
    long max = Math.max(heap.size(), get(Fact.HEAP_MAX));
    return max > 0 ? max : null;
  }

  boolean heapUseHasGarbage() {
    return has(Fact.HEAP_USED) && !has(Fact.EDEN_USED) && !(isZgc && collections != null);
  }

  /**
   * Whether a collection since those facts would have released all class loaders that were garbage.
   */
  boolean collectedClassesSince(JvmFacts earlier) {
    if (collections == null || earlier.collections == null) {
      return false;
    }
    // G1 unloads classes before it raises the threshold, but only those of loaders that are old.
    return collections.full > earlier.collections.full
        || (get(Fact.METASPACE_THRESHOLD) > earlier.get(Fact.METASPACE_THRESHOLD)
            && collections.all - earlier.collections.all >= 2 * ProcessHistory.TENURE);
  }

  /** Not for ZGC, whose figures include what was made while it ran. */
  boolean lastCollectionKeptMost() {
    return !isZgc && collections != null && collections.lastKeptMost();
  }

  @Nullable Long heapInUse() {
    // Setting eden aside is second best: ZGC has none, and G1 puts large arrays elsewhere.
    if (collections != null && (isZgc || has(Fact.EDEN_USED))) {
      return collections.inUse();
    }
    return has(Fact.HEAP_USED) ? Math.max(0, get(Fact.HEAP_USED) - get(Fact.EDEN_USED)) : null;
  }

  private void setHeap(long used, long committed, long max) {
    set(Fact.HEAP_USED, used);
    set(Fact.HEAP_COMMITTED, committed);
    set(Fact.HEAP_MAX, max);
  }

  private void set(Fact fact, long bytes) {
    stated.putIfAbsent(fact, bytes);
  }

  private void add(Fact fact, long bytes) {
    stated.merge(fact, Math.max(0, bytes), Long::sum);
  }

  private static long size(Matcher line, int group) {
    String size = line.group(group);
    int unit = size.length() - 1;
    int shift = shift(size.substring(unit));
    return Math.min(Long.parseLong(size.substring(0, unit)), 1L << (56 - shift)) << shift;
  }

  private static int shift(String unit) {
    return 10 * "BKMG".indexOf(unit);
  }

  private static AddressRange range(Matcher line, int group) {
    return new AddressRange(
        Long.parseUnsignedLong(line.group(group), 16),
        Long.parseUnsignedLong(line.group(group + 1), 16));
  }

  private static AddressRange sized(String address, long size) {
    long start = Long.parseUnsignedLong(address, 16);
    return new AddressRange(start, start + size);
  }
}
