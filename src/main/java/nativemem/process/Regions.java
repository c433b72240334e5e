package nativemem.process;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import nativemem.profile.Part;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the mappings of a map into parts, by their names, addresses and shapes. Here {@link
 * Part#MALLOC} is all of glibc's arenas, and large blocks and metaspace are still in {@link
 * Part#OTHER}.
 */
final class Regions {
  /** glibc reserves this much for each arena, at an address that is a multiple of it. */
  private static final long ARENA = 64L << 20;

  /** The JVM guards a stack with four pages, of up to 64 KiB each. */
  private static final long MAX_GUARD = 256L << 10;

  private static final long MIN_STACK = 100L << 10;

  private static final List<Long> HEAP_ENDS = List.of(4L << 30, 32L << 30);

  /** The kernel starts the first arena at a random distance of up to this from the program. */
  private static final long PROGRAM_TO_HEAP = 1L << 30;

  final Map<Part, Long> resident = new EnumMap<>(Part.class);
  final Map<String, Long> files = new HashMap<>();
  long arenaSize;
  long threads;
  final boolean heapIsMappedThrice;
  final boolean hasGlibc;

  private final List<Mapping> mappings;
  private final AddressRange heap;
  private final AddressRange classSpace;
  private final boolean knowsClasses;
  private final boolean hasFlags;
  private final @Nullable Mapping program;

  /** With {@code knowsClasses}, the caller has the size of metaspace to complete that part. */
  Regions(MemoryMap map, @Nullable JvmFacts facts, boolean knowsClasses) {
    this.knowsClasses = knowsClasses;
    mappings = List.copyOf(map.mappings.values());
    hasGlibc = mappings.stream().noneMatch(each -> each.name().startsWith("ld-musl"));
    hasFlags = mappings.stream().anyMatch(Mapping::unreserved);
    program =
        map.named(Mapping.HEAP) != null
            ? null
            : mappings.stream()
                .filter(each -> each.isFile() && each.access().endsWith("x"))
                .findFirst()
                .orElse(null);
    heap = facts != null && facts.maxHeap() != null ? facts.heap : guessHeap(map);
    classSpace = facts != null && knowsClasses ? facts.classSpace : AddressRange.NONE;
    for (Part part :
        List.of(Part.CODE, Part.THREAD_STACKS, Part.MALLOC, Part.MAPPED_FILES, Part.OTHER)) {
      resident.put(part, 0L);
    }
    List<Mapping> stacks = new ArrayList<>();
    for (int at = 0; at < mappings.size(); at++) {
      Mapping mapping = mappings.get(at);
      Part part = partOf(at);
      if (part == Part.THREAD_STACKS && !mapping.name().equals(Mapping.STACK)) {
        stacks.add(mapping);
      } else {
        add(part, mapping);
      }
    }
    addStacks(stacks);
    heapIsMappedThrice =
        mappings.stream()
                .filter(Regions::isZgcHeap)
                .map(each -> Long.highestOneBit(each.start()))
                .distinct()
                .count()
            == 3;
  }

  private void add(Part part, Mapping mapping) {
    resident.merge(part, mapping.resident(), Long::sum);
    if (part == Part.MAPPED_FILES && mapping.resident() > 0) {
      files.merge(mapping.name(), mapping.resident(), Long::sum);
    } else if (part == Part.MALLOC) {
      arenaSize += mapping.size();
    }
  }

  /** A stack can merge with the mapping above it, so it counts only up to the usual size. */
  private void addStacks(List<Mapping> stacks) {
    threads = stacks.size();
    stacks.sort(Comparator.comparingLong(Mapping::size));
    for (Mapping stack : stacks) {
      long own = Math.min(stack.resident(), stacks.get(stacks.size() * 3 / 4).size());
      resident.merge(Part.THREAD_STACKS, own, Long::sum);
      resident.merge(Part.OTHER, stack.resident() - own, Long::sum);
    }
  }

  private Part partOf(int at) {
    Mapping mapping = mappings.get(at);
    if (isZgcHeap(mapping) || heap.holds(mapping)) {
      return Part.JAVA_HEAP;
    } else if (classSpace.holds(mapping) || (knowsClasses && mapping.name().endsWith(".jsa"))) {
      return Part.CLASSES;
    } else if (mapping.isFile()) {
      return Part.MAPPED_FILES;
    } else if (mapping.isAnonymous("rwx")) {
      return Part.CODE;
    } else if (isArena(at)) {
      return Part.MALLOC;
    }
    return isStack(at) ? Part.THREAD_STACKS : Part.OTHER;
  }

  private static boolean isZgcHeap(Mapping mapping) {
    return mapping.name().startsWith("memfd:java_heap");
  }

  private boolean isArena(int at) {
    Mapping mapping = mappings.get(at);
    if (!mapping.isAnonymous("rw-")) {
      return mapping.name().equals(Mapping.HEAP);
    }
    // pmap does not name the first arena.
    if (program != null
        && mapping.start() > program.start()
        && mapping.start() - program.end() <= PROGRAM_TO_HEAP) {
      return true;
    }
    if (mapping.start() % ARENA != 0 || (hasFlags && !mapping.unreserved())) {
      return false;
    }
    Mapping rest = at + 1 < mappings.size() ? mappings.get(at + 1) : mapping;
    return mapping.size() % ARENA == 0
        || (rest.isAnonymous("---") && rest.start() == mapping.end() && rest.end() % ARENA == 0)
        || hasFlags;
  }

  private boolean isStack(int at) {
    Mapping mapping = mappings.get(at);
    Mapping guard = mappings.get(Math.max(0, at - 1));
    return mapping.name().equals(Mapping.STACK)
        || (mapping.isAnonymous("rw-")
            && mapping.size() >= MIN_STACK
            && guard.isAnonymous("---")
            && !guard.unreserved()
            && guard.size() <= MAX_GUARD
            && guard.end() == mapping.start());
  }

  /** Compressed pointers make the JVM end its heap at 4 GiB if it fits, or else at 32 GiB. */
  private static AddressRange guessHeap(MemoryMap map) {
    AddressRange run = AddressRange.NONE;
    AddressRange heap = AddressRange.NONE;
    for (Mapping mapping : map.mappings.headMap(HEAP_ENDS.get(1)).values()) {
      AddressRange own = new AddressRange(mapping.start(), mapping.end());
      run = mapping.start() == run.end() ? run.with(own) : own;
      if (HEAP_ENDS.contains(run.end()) && run.size() > heap.size()) {
        heap = run;
      }
    }
    return map.named("libjvm.so") == null ? AddressRange.NONE : heap;
  }
}
