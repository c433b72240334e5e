package nativemem.process;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What one {@code VM.info}, {@code hs_err} file or {@code GC.heap_info} says about memory.
 *
 * <p>This is the allowlist. Those texts hold arguments and the environment, of which nothing is
 * kept.
 */
final class JvmFacts {
  /** All are bytes. */
  enum Figure {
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
                facts.add(Figure.HEAP_COMMITTED, size(line, 1));
                facts.add(Figure.HEAP_USED, size(line, 2));
                facts.heap = facts.heap.with(range(line, 3));
              }),
          new Rule(
              "eden space",
              "used \\[" + ADDRESS + ", ?" + ADDRESS,
              (facts, line) -> facts.add(Figure.EDEN_USED, range(line, 1).size())),
          new Rule(
              "region size",
              "young \\(" + SIZE + "\\), \\d+ survivors \\(" + SIZE,
              (facts, line) -> facts.add(Figure.EDEN_USED, size(line, 1) - size(line, 2))),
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
          new Rule(
              "Metaspace used",
              "committed " + SIZE,
              (facts, line) -> facts.set(Figure.METASPACE, size(line, 1))),
          new Rule(
              "class space used",
              "committed " + SIZE,
              (facts, line) -> facts.set(Figure.CLASS_SPACE, size(line, 1))),
          new Rule(
              "Current GC threshold",
              "(\\d{1,9})[.,](\\d\\d) ([KMG])B",
              (facts, line) ->
                  facts.set(
                      Figure.METASPACE_THRESHOLD,
                      (Long.parseLong(line.group(1) + line.group(2))
                              << (10 * "BKMG".indexOf(line.group(3))))
                          / 100)),
          new Rule(
              " max_used=",
              " used=" + SIZE,
              (facts, line) -> facts.add(Figure.CODE_USED, size(line, 1))),
          new Rule(
              "Resident Set Size",
              "Size: " + SIZE + " \\(peak",
              (facts, line) -> facts.set(Figure.RESIDENT, size(line, 1))),
          new Rule(
              "Resident Set Size",
              "file: " + SIZE + ", shmem: " + SIZE,
              (facts, line) -> facts.set(Figure.RESIDENT_FILES, size(line, 1))),
          // An older glibc counts in 32 bits, and the JVM then says that it "may have wrapped".
          new Rule(
              "C-Heap outstanding",
              "allocations: " + SIZE + ", retained: " + SIZE + "(?!.*wrapped)",
              (facts, line) -> {
                facts.set(Figure.MALLOC_OUTSTANDING, size(line, 1));
                facts.set(Figure.MALLOC_FREE, size(line, 2));
              }),
          new Rule(
              "elapsed time: ",
              "elapsed time: (\\d{1,9})[.,](\\d{3})",
              (facts, line) ->
                  facts.uptimeNanos = Long.parseLong(line.group(1) + line.group(2)) * 1_000_000));

  Range heap = Range.NONE;
  Range classSpace = Range.NONE;
  @Nullable Long uptimeNanos;

  private final Map<Figure, Long> figures = new EnumMap<>(Figure.class);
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

  boolean has(Figure figure) {
    return figures.containsKey(figure);
  }

  /** Zero if it was not stated. */
  long get(Figure figure) {
    return figures.getOrDefault(figure, 0L);
  }

  boolean isEmpty() {
    return !has(Figure.HEAP_USED) && !has(Figure.RESIDENT);
  }

  @Nullable Long maxHeap() {
    long max = Math.max(heap.size(), get(Figure.HEAP_MAX));
    return max > 0 ? max : null;
  }

  boolean heapUseHasGarbage() {
    return has(Figure.HEAP_USED) && !has(Figure.EDEN_USED) && !(isZgc && collections != null);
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
        || (get(Figure.METASPACE_THRESHOLD) > earlier.get(Figure.METASPACE_THRESHOLD)
            && collections.all - earlier.collections.all >= CollectionHistory.TWICE_TENURE);
  }

  /** Not for ZGC, whose figures include what was made while it ran. */
  boolean lastCollectionKeptMost() {
    return !isZgc && collections != null && collections.lastKeptMost();
  }

  @Nullable Long heapInUse() {
    // ZGC has no eden to set aside.
    if (isZgc && collections != null) {
      return collections.inUse();
    }
    return has(Figure.HEAP_USED)
        ? Math.max(0, get(Figure.HEAP_USED) - get(Figure.EDEN_USED))
        : null;
  }

  private void setHeap(long used, long committed, long max) {
    set(Figure.HEAP_USED, used);
    set(Figure.HEAP_COMMITTED, committed);
    set(Figure.HEAP_MAX, max);
  }

  private void set(Figure figure, long bytes) {
    figures.putIfAbsent(figure, bytes);
  }

  private void add(Figure figure, long bytes) {
    figures.merge(figure, Math.max(0, bytes), Long::sum);
  }

  private static long size(Matcher line, int group) {
    String size = line.group(group);
    int unit = size.length() - 1;
    int shift = 10 * "BKMG".indexOf(size.charAt(unit));
    return Math.min(Long.parseLong(size.substring(0, unit)), 1L << (56 - shift)) << shift;
  }

  private static Range range(Matcher line, int group) {
    return new Range(
        Long.parseUnsignedLong(line.group(group), 16),
        Long.parseUnsignedLong(line.group(group + 1), 16));
  }

  private static Range sized(String address, long size) {
    long start = Long.parseUnsignedLong(address, 16);
    return new Range(start, start + size);
  }
}
