package nativemem.process;

import java.util.EnumSet;
import java.util.Set;
import nativemem.profile.ProcessHistory.Trait;
import org.jspecify.annotations.Nullable;

/** What a text says about a process at one moment: a map, the JVM's own facts, or both. */
final class Sighting {
  final String source;
  final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  @Nullable MemoryMap map;
  @Nullable JvmFacts facts;
  @Nullable Long epochNanos;
  @Nullable Long limit;
  @Nullable Long droppedEvents;
  long profilerBytes;

  /** Where the JVM's library was loaded, which differs from process to process; or zero. */
  long fingerprint;

  Sighting(String source) {
    this.source = source;
  }

  boolean hasFacts() {
    return facts != null && !facts.isEmpty();
  }

  /** Zero if it is unknown. */
  long resident() {
    return map != null ? map.resident() : facts != null ? facts.get(JvmFacts.Fact.RESIDENT) : 0;
  }
}
