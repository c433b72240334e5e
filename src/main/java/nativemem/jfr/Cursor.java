package nativemem.jfr;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads JFR's primitive encodings from a window on a file. Every length is checked against it. */
final class Cursor {
  /** Spare bytes after the limit, so that one event's numbers can be read before any check. */
  private static final int PADDING = 96;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long HIGH_BITS = 0x8080808080808080L;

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
          file.read(ByteBuffer.wrap(bytes, done, Math.min(length - done, 1 << 18)), offset + done);
      if (read < 0) {
        throw new MalformedException("the file ends early");
      }
      done += read;
    }
    position = 0;
    limit = length;
    return this;
  }

  /** Reads a varint without checking the limit: the caller must, before it trusts the value. */
  long uncheckedVarint() {
    byte[] in = bytes;
    int at = position;
    long value = 0;
    for (int shift = 0; shift < 56; shift += 7) {
      long next = in[at++];
      value |= (next & 0x7F) << shift;
      if (next >= 0) {
        position = at;
        return value;
      }
    }
    // The ninth byte has no continuation bit.
    position = at + 1;
    return value | (long) in[at] << 56;
  }

  long varint() throws MalformedException {
    long value = uncheckedVarint();
    check();
    return value;
  }

  /** Reads how many items follow. Each takes a byte or more, which bounds what gets allocated. */
  int count() throws MalformedException {
    long count = varint();
    if (count < 0 || count > limit - position) {
      throw new MalformedException("a length exceeds the data");
    }
    return (int) count;
  }

  void skip(int length) throws MalformedException {
    position += length;
    check();
  }

  void check() throws MalformedException {
    if (position > limit) {
      throw new MalformedException("a value runs past its end");
    }
  }

  /** Reads a string; a null one is empty. */
  String string() throws MalformedException {
    long encoding = varint();
    if (encoding == 0 || encoding == 1) {
      return "";
    }
    if (encoding != 3 && encoding != 5) {
      throw new MalformedException("a string has an encoding that async-profiler does not write");
    }
    int length = count();
    position += length;
    return new String(
        bytes,
        position - length,
        length,
        encoding == 3 ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1);
  }

  /** The rest of the window, copied. */
  byte[] rest() {
    return Arrays.copyOfRange(bytes, position, limit);
  }

  /** Moves past this many varints. */
  void skipVarints(long count) throws MalformedException {
    long left = count;
    int at = position;
    // A varint ends at a byte whose high bit is clear, and eight bytes are counted at once.
    for (byte[] in = bytes; left > Long.BYTES && at < limit; at += Long.BYTES) {
      left -= Long.bitCount(~(long) WORDS.get(in, at) & HIGH_BITS);
    }
    for (; left > 0 && at <= limit; at++) {
      left -= bytes[at] >= 0 ? 1 : 0;
    }
    position = at;
    check();
  }
}
