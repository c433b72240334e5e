package nativemem.jfr;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type ids of a chunk whose events and stacks have the shape that the scanner decodes. */
record Layout(
    Metadata metadata, long mallocId, long freeId, LongObjectHashMap<Metadata.Type> factTypes) {
  /** Null if the chunk declares any other shape; the JDK's reader then takes it. */
  static @Nullable Layout of(Metadata metadata) {
    Metadata.Type malloc =
        shaped(metadata, Chunk.MALLOC, "startTime", "eventThread", "stackTrace", "address", "size");
    Metadata.Type free =
        shaped(metadata, Chunk.FREE, "startTime", "eventThread", "stackTrace", "address");
    if (malloc == null
        || free == null
        || shaped(metadata, ConstantPools.STACK_TRACE, "truncated", "frames") == null
        || shaped(metadata, "jdk.types.StackFrame", "method", "lineNumber", "bytecodeIndex", "type")
            == null) {
      return null;
    }
    LongObjectHashMap<Metadata.Type> factTypes = new LongObjectHashMap<>();
    for (String name : ChunkFacts.EVENT_TYPES) {
      Metadata.Type type = metadata.named(name);
      if (type != null) {
        factTypes.put(type.id(), type);
      }
    }
    return new Layout(metadata, malloc.id(), free.id(), factTypes);
  }

  private static Metadata.@Nullable Type shaped(Metadata metadata, String name, String... fields) {
    Metadata.Type type = metadata.named(name);
    return type != null && type.fieldNames().equals(List.of(fields)) ? type : null;
  }
}
