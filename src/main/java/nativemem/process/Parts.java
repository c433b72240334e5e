package nativemem.process;

import java.util.EnumMap;
import java.util.Map;
import nativemem.process.JvmFacts.Fact;
import nativemem.profile.Part;

/** Splits resident memory further, with sizes that the JVM states but cannot place. */
final class Parts {
  final Map<Part, Long> bytes = new EnumMap<>(Part.class);

  Parts(Map<Part, Long> known) {
    bytes.putAll(known);
  }

  /** An estimate for when there is no map. What is surest to be resident is taken first. */
  static Parts estimate(JvmFacts facts) {
    Parts parts = new Parts(Map.of(Part.OTHER, facts.get(Fact.RESIDENT)));
    parts.take(Part.MAPPED_FILES, facts, Fact.RESIDENT_FILES);
    parts.take(Part.CLASSES, facts, Fact.METASPACE);
    parts.take(Part.CODE, facts, Fact.CODE_USED);
    parts.take(Part.JAVA_HEAP, facts, Fact.HEAP_USED);
    parts.take(Part.MALLOC, facts, Fact.MALLOC_OUTSTANDING);
    return parts;
  }

  private void take(Part part, JvmFacts facts, Fact fact) {
    if (facts.has(fact)) {
      take(part, facts.get(fact));
    }
  }

  /** Moves up to this much out of what is not yet told apart. */
  private void take(Part part, long wanted) {
    Part.move(bytes, Part.OTHER, part, wanted);
  }

  /** Only the class space has a known address. The rest of metaspace is used as it is committed. */
  void placeMetaspace(JvmFacts facts) {
    long placed = facts.classSpace.size() > 0 ? facts.get(Fact.CLASS_SPACE) : 0;
    take(Part.CLASSES, facts.get(Fact.METASPACE) - placed);
  }

  /**
   * What is not free in the arenas is live, and what is resident there beyond that is the
   * allocator's. The other live bytes are in large blocks, which are mappings of their own.
   */
  void splitArenas(JvmFacts facts, long arenaSize) {
    long outstanding = facts.get(Fact.MALLOC_OUTSTANDING);
    long inArenas = Math.max(0, Math.min(outstanding, arenaSize - facts.get(Fact.MALLOC_FREE)));
    Part.move(bytes, Part.MALLOC, Part.ALLOCATOR, bytes.getOrDefault(Part.MALLOC, 0L) - inArenas);
    take(Part.MALLOC, outstanding - inArenas);
  }

  /** Another allocator's memory has no shape that we know, and glibc's arenas are then unused. */
  void forgetArenas() {
    bytes.merge(Part.OTHER, bytes.getOrDefault(Part.MALLOC, 0L), Long::sum);
    bytes.remove(Part.MALLOC);
  }
}
