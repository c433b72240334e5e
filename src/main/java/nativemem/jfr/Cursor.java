package nativemem.jfr;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads JFR's primitive encodings from a window on a file. Every length is checked against it. */
final class Cursor {
  /** Spare bytes after the limit, so that one event's numbers can be read before any check. */
  private static final int PADDING = 96;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long HIGH_BITS = 0x8080808080808080L;

  private static final long LOW_BITS = HIGH_BITS >>> 7;

  /** The varints that end in so many words can still be counted in one byte. */
  private static final int MAX_SUMMED_WORDS = 31;

  static final int MAX_VARINT_BYTES = 9;
  private static final int WINDOW_BYTES = 1 << 18;

  // Set while the window moves along a longer stretch of a file.
  private @Nullable FileChannel streamed;
  private long windowOffset;
  private long beyondWindow;

  private byte[] bytes = new byte[PADDING];
  int position;
  int limit;

  /** Makes these bytes of the file the window. */
  Cursor load(FileChannel file, long offset, int length) throws IOException {
    if (bytes.length < length + PADDING) {
      bytes = new byte[length + PADDING];
    }
    // In pieces, because the JDK copies through a native buffer as large as the request.
    for (int done = 0; done < length; ) {
      int read =
          file.read(
              ByteBuffer.wrap(bytes, done, Math.min(length - done, WINDOW_BYTES)), offset + done);
      if (read < 0) {
        throw new MalformedException("the file ends early");
      }
      done += read;
    }
    position = 0;
    limit = length;
    return this;
  }

  /** Reads these bytes of the file through a window that moves on as needed. */
  Cursor stream(FileChannel file, long offset, int length) throws IOException {
    streamed = file;
    windowOffset = offset;
    beyondWindow = length;
    fetch(1);
    return this;
  }

  /** The position in the file, when streaming. */
  long offset() {
    return windowOffset + position;
  }

  long remaining() {
    return limit - position + beyondWindow;
  }

  void seek(long offset) throws IOException {
    moveWindow(offset, WINDOW_BYTES);
  }

  /** Has this many bytes in the window, if there are so many left. */
  void fetch(int length) throws IOException {
    if (length > limit - position && beyondWindow > 0) {
      moveWindow(offset(), Math.max(length, WINDOW_BYTES));
    }
  }

  private void moveWindow(long offset, int length) throws IOException {
    long left = windowOffset + limit + beyondWindow - offset;
    load(Objects.requireNonNull(streamed), offset, (int) Math.min(length, left));
    windowOffset = offset;
    beyondWindow = left - limit;
  }

  /**
   * Reads a varint without checking the limit: the caller must, before it trusts the value. Written
   * out, because the quick compiler unrolls no loop and this is a third faster.
   */
  long uncheckedVarint() {
    byte[] in = bytes;
    int at = position;
    // While more follows, the last byte's high bit makes the value negative.
    long value;
    if ((value = in[at++]) >= 0
        || (value = (value & ((1L << 7) - 1)) | (long) in[at++] << 7) >= 0
        || (value = (value & ((1L << 14) - 1)) | (long) in[at++] << 14) >= 0
        || (value = (value & ((1L << 21) - 1)) | (long) in[at++] << 21) >= 0
        || (value = (value & ((1L << 28) - 1)) | (long) in[at++] << 28) >= 0
        || (value = (value & ((1L << 35) - 1)) | (long) in[at++] << 35) >= 0
        || (value = (value & ((1L << 42) - 1)) | (long) in[at++] << 42) >= 0
        || (value = (value & ((1L << 49) - 1)) | (long) in[at++] << 49) >= 0) {
      position = at;
      return value;
    }
    // The ninth byte has no continuation bit.
    position = at + 1;
    return (value & ((1L << 56) - 1)) | (long) in[at] << 56;
  }

  /**
   * Moves past four varints, if they lie within eight bytes, and returns the first two as they are
   * written. Otherwise it stays and returns -1. The limit is not checked.
   */
  long twoOfFourVarints() {
    long word = (long) WORDS.get(bytes, position);
    long second = ~word & HIGH_BITS;
    second &= second - 1;
    long fourth = second & (second - 1);
    fourth &= fourth - 1;
    if (fourth == 0) {
      return -1;
    }
    position += countBytes(throughLowest(fourth));
    return word & throughLowest(second);
  }

  /** Makes the window the bytes that {@link #twoOfFourVarints} returned. */
  Cursor on(long word) {
    WORDS.set(bytes, 0, word);
    position = 0;
    return this;
  }

  /** All bits up to the lowest that is set; all 64 if none is. */
  private static long throughLowest(long bits) {
    return bits ^ (bits - 1);
  }

  /** How many bytes have their high bit set. The quick compiler has no instruction for bitCount. */
  private static int countBytes(long word) {
    return (int) ((((word & HIGH_BITS) >>> 7) * LOW_BITS) >>> 56);
  }

  long varint() throws IOException {
    fetch(MAX_VARINT_BYTES);
    long value = uncheckedVarint();
    check();
    return value;
  }

  /** Reads how many items follow. Each takes a byte or more, which bounds what gets allocated. */
  int count() throws IOException {
    long count = varint();
    if (count < 0 || count > remaining()) {
      throw new MalformedException("a length exceeds the data");
    }
    return (int) count;
  }

  void skip(int length) throws IOException {
    fetch(length);
    position += length;
    check();
  }

  void check() throws MalformedException {
    if (position > limit) {
      throw new MalformedException("a value runs past its end");
    }
  }

  /** Reads a string; a null one is empty. */
  String string() throws IOException {
    long encoding = varint();
    if (encoding == 0 || encoding == 1) {
      return "";
    }
    if (encoding != 3 && encoding != 5) {
      throw new MalformedException("a string has an encoding that async-profiler does not write");
    }
    int length = count();
    fetch(length);
    position += length;
    return new String(
        bytes,
        position - length,
        length,
        encoding == 3 ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1);
  }

  /** All that remains, copied. */
  byte[] rest() throws IOException {
    fetch((int) remaining());
    return Arrays.copyOfRange(bytes, position, limit);
  }

  /** Moves past this many varints, which must be in the window. */
  void skipVarints(int count) throws MalformedException {
    int left = count;
    int at = position;
    // A varint ends at a byte whose high bit is clear, and each of a word's bytes keeps its own
    // count.
    byte[] in = bytes;
    for (int words;
        (words = Math.min(Math.min(left - 1, limit - at) / Long.BYTES, MAX_SUMMED_WORDS)) > 0; ) {
      long counts = 0;
      for (int end = at + words * Long.BYTES; at < end; at += Long.BYTES) {
        counts += (~(long) WORDS.get(in, at) & HIGH_BITS) >>> 7;
      }
      left -= (int) ((counts * LOW_BITS) >>> 56);
    }
    for (; left > 0 && at <= limit; at++) {
      left -= bytes[at] >= 0 ? 1 : 0;
    }
    position = at;
    check();
  }
}
