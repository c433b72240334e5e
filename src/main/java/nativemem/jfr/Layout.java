package nativemem.jfr;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type ids of a chunk whose events and stacks have the shape that the scanner decodes.
 *
 * @param weighted whether it has Datadog's variant of the events, which is not decoded
 */
record Layout(
    Metadata metadata,
    long mallocId,
    long freeId,
    boolean weighted,
    LongObjectHashMap<Metadata.Type> factTypes) {
  private static final long NO_TYPE = Long.MIN_VALUE;

  /** Null if the chunk declares any other shape; the JDK's reader then takes it. */
  static @Nullable Layout of(Metadata metadata) {
    Metadata.Type malloc =
        shaped(metadata, Chunk.MALLOC, "startTime", "eventThread", "stackTrace", "address", "size");
    Metadata.Type free =
        shaped(metadata, Chunk.FREE, "startTime", "eventThread", "stackTrace", "address");
    Metadata.Type declared = metadata.named(Chunk.MALLOC);
    boolean weighted =
        declared == null
            ? metadata.named("datadog.NativeMemoryAllocation") != null
            : declared.fieldNames().contains("weight");
    boolean decodes =
        malloc != null
            && free != null
            && shaped(metadata, ConstantPools.STACK_TRACE, "truncated", "frames") != null
            && shaped(
                    metadata,
                    "jdk.types.StackFrame",
                    "method",
                    "lineNumber",
                    "bytecodeIndex",
                    "type")
                != null;
    // With no mallocs to decode the shape is of no account, and the JDK refuses an empty pool.
    if (!decodes && declared != null && !weighted) {
      return null;
    }
    LongObjectHashMap<Metadata.Type> factTypes = new LongObjectHashMap<>();
    for (String name : ChunkFacts.EVENT_TYPES) {
      Metadata.Type type = metadata.named(name);
      if (type != null) {
        factTypes.put(type.id(), type);
      }
    }
    return new Layout(
        metadata,
        malloc == null ? NO_TYPE : malloc.id(),
        free == null ? NO_TYPE : free.id(),
        weighted,
        factTypes);
  }

  private static Metadata.@Nullable Type shaped(Metadata metadata, String name, String... fields) {
    Metadata.Type type = metadata.named(name);
    return type != null && type.fieldNames().equals(List.of(fields)) ? type : null;
  }
}
