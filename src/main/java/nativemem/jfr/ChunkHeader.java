package nativemem.jfr;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The fixed start of a chunk. Offsets are from the chunk's first byte. */
record ChunkHeader(
    long size,
    long poolOffset,
    long metadataOffset,
    long startEpochNanos,
    long durationNanos,
    long startTick,
    long ticksPerSecond) {
  static final int BYTES = 68;

  /** Where the JDK marks a chunk that it is still writing. */
  static final int STATE_OFFSET = 64;

  /** "FLR\0" and major version 2. */
  static final byte[] MAGIC = {'F', 'L', 'R', 0, 0, 2};

  private static final long MAX_DURATION_NANOS = TimeUnit.DAYS.toNanos(3650);
  private static final long MAX_EPOCH_NANOS = TimeUnit.DAYS.toNanos(200 * 365);

  /** The header at this offset, or null if the bytes there are not a plausible one. */
  static @Nullable ChunkHeader read(FileChannel file, long offset) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(BYTES);
    if (file.read(bytes, offset) < BYTES
        || !Arrays.equals(bytes.array(), 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      return null;
    }
    bytes.position(8);
    ChunkHeader header =
        new ChunkHeader(
            bytes.getLong(),
            bytes.getLong(),
            bytes.getLong(),
            bytes.getLong(),
            bytes.getLong(),
            bytes.getLong(),
            bytes.getLong());
    return header.hasPlausibleClock() ? header : null;
  }

  private boolean hasPlausibleClock() {
    return ticksPerSecond >= 1000
        && startEpochNanos >= 0
        && startEpochNanos <= MAX_EPOCH_NANOS
        && durationNanos >= 0
        && durationNanos <= MAX_DURATION_NANOS;
  }

  /** Whether the writer came back to fill in the size and offsets. A killed process does not. */
  boolean isFinished() {
    return metadataOffset != 0;
  }

  /** The time of a tick from the start of the chunk, held within the longest plausible chunk. */
  long nanosAt(long tick) {
    double nanos = ((double) tick - startTick) * 1e9 / ticksPerSecond;
    return (long)
        Math.max((double) -MAX_DURATION_NANOS, Math.min((double) MAX_DURATION_NANOS, nanos));
  }

  /**
   * Whether two of the JDK's chunks can be of one JVM, whose ticks count from its start. The wall
   * clock may be a little off, and may be slewed by up to a thousandth.
   */
  boolean sharesClockWith(ChunkHeader other) {
    double byWall = (startEpochNanos - other.startEpochNanos) / 1e9;
    double byTicks =
        (double) startTick / ticksPerSecond - (double) other.startTick / other.ticksPerSecond;
    return Math.abs(byWall - byTicks) < 0.1 + Math.abs(byWall) / 1000;
  }
}
