package nativemem.jfr;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads JFR's primitive encodings from a window on a file. Every length is checked against it. */
final class Cursor {
  /** Spare bytes after the limit, so that one event's numbers can be read before any check. */
  private static final int PADDING = 96;

  private static final long CONTINUATION_BITS = 0x8080808080808080L;

  private byte[] bytes = new byte[PADDING];
  private ByteBuffer words = ByteBuffer.wrap(bytes);
  int position;
  int limit;

  /** Makes these bytes of the file the window. */
  Cursor load(FileChannel file, long offset, int length) throws IOException {
    if (bytes.length < length + PADDING) {
      bytes = new byte[length + PADDING];
      words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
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
    int at = position;
    byte first = bytes[at];
    if (first >= 0) {
      position = at + 1;
      return first;
    }
    byte second = bytes[at + 1];
    if (second >= 0) {
      position = at + 2;
      return (first & 0x7F) | second << 7;
    }
    return longVarint(at);
  }

  private long longVarint(int at) {
    // All eight bytes at once: find the last one, then squeeze the continuation bits out.
    long word = words.getLong(at);
    long stops = ~word & CONTINUATION_BITS;
    long value = word & (stops ^ (stops - 1)) & ~CONTINUATION_BITS;
    value = (value & 0x007F007F007F007FL) | (value & 0x7F007F007F007F00L) >>> 1;
    value = (value & 0x00003FFF00003FFFL) | (value & 0x3FFF00003FFF0000L) >>> 2;
    value = (value & 0x000000000FFFFFFFL) | (value & 0x0FFFFFFF00000000L) >>> 4;
    position = at + (Long.numberOfTrailingZeros(stops) >>> 3) + 1;
    return stops != 0 ? value : value | (long) bytes[at + 8] << 56;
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
}
