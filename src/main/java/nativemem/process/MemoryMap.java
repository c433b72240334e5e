package nativemem.process;

import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The mappings of a process at one moment, from {@code smaps} or {@code pmap -x}. */
final class MemoryMap {
  /** By address, since people sort {@code pmap} by size. */
  final NavigableMap<Long, Mapping> mappings = new TreeMap<>(Long::compareUnsigned);

  /** The resident bytes by {@code pmap}'s last line. */
  @Nullable Long statedTotal;

  boolean isPmap;
  boolean isShuffled;
  boolean lacksLines;
  boolean hasStack;
  private long resident = -1;

  void add(Mapping mapping) {
    isShuffled |= mappings.higherKey(mapping.start()) != null;
    resident = -1;
    // The kernel lists mappings again if they merge while the map is being read.
    mappings.subMap(mapping.start(), mapping.end()).clear();
    mappings.put(mapping.start(), mapping);
    hasStack |= mapping.name().equals(Mapping.STACK);
  }

  long resident() {
    if (resident < 0) {
      resident = mappings.values().stream().mapToLong(Mapping::resident).sum();
    }
    return resident;
  }

  boolean addsUp() {
    return statedTotal != null && statedTotal == resident();
  }

  /** A whole map runs from the program, far below the libraries, to the first thread's stack. */
  boolean isWhole() {
    if (statedTotal != null) {
      return addsUp();
    }
    Mapping stack = named(Mapping.STACK);
    return !lacksLines && stack != null && mappings.firstKey() < stack.start() / 8 * 7;
  }

  /** The first mapping with this name. */
  @Nullable Mapping named(String name) {
    return mappings.values().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElse(null);
  }
}
