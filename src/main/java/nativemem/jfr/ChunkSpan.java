package nativemem.jfr;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The bytes of a file that belong to one chunk.
 *
 * @param length as found, which is not what the header declares if the chunk is unfinished or cut
 */
record ChunkSpan(Source source, long offset, long length, ChunkHeader header) {
  private static final int SEARCH_WINDOW = 1 << 18;

  /** Finds every chunk of a file, also after one that is unfinished, cut or followed by junk. */
  static List<ChunkSpan> locate(Source source, Problems problems) throws IOException {
    List<ChunkSpan> spans = new ArrayList<>();
    try (FileChannel file = FileChannel.open(source.path())) {
      // Read once: the file may still be growing.
      long fileSize = file.size();
      if (fileSize == 0) {
        problems.report(source, Problem.EMPTY);
      }
      for (long offset = 0; offset < fileSize; ) {
        ChunkHeader header = ChunkHeader.read(file, offset);
        long end =
            header == null
                ? nextHeader(file, offset + 1, fileSize)
                : end(file, offset, header, fileSize);
        if (header != null) {
          spans.add(new ChunkSpan(source, offset, end - offset, header));
        } else {
          problems.report(
              source,
              offset == 0 && end == fileSize ? Problem.UNREADABLE_CHUNK : Problem.STRAY_BYTES);
        }
        offset = end;
      }
    }
    return spans;
  }

  private static long end(FileChannel file, long offset, ChunkHeader header, long fileSize)
      throws IOException {
    boolean sizeFits =
        header.isFinished()
            && header.size() > ChunkHeader.BYTES
            && header.size() <= fileSize - offset;
    long declaredEnd = sizeFits ? offset + header.size() : fileSize;
    if (sizeFits && (declaredEnd == fileSize || ChunkHeader.read(file, declaredEnd) != null)) {
      return declaredEnd;
    }
    return nextHeader(file, offset + ChunkHeader.BYTES, declaredEnd);
  }

  /** The offset of the first header from {@code from} on, or {@code to} if there is none. */
  private static long nextHeader(FileChannel file, long from, long to) throws IOException {
    byte[] magic = ChunkHeader.MAGIC;
    byte[] window = new byte[(int) Math.min(SEARCH_WINDOW, Math.max(0, to - from)) + magic.length];
    for (long start = from; start < to; start += SEARCH_WINDOW) {
      int read = file.read(ByteBuffer.wrap(window), start);
      int candidates =
          (int) Math.min(Math.min(SEARCH_WINDOW, to - start), read - magic.length + 1L);
      for (int i = 0; i < candidates; i++) {
        if (window[i] == magic[0]
            && Arrays.equals(window, i, i + magic.length, magic, 0, magic.length)
            && ChunkHeader.read(file, start + i) != null) {
          return start + i;
        }
      }
    }
    return to;
  }

  boolean isWhole() {
    return header.isFinished() && header.size() == length;
  }

  /** After a full disk the header looks finished, but points at the end for the names. */
  boolean hasEnd() {
    return isWhole() && header.poolOffset() != length;
  }

  long end() {
    return offset + length;
  }

  /** Opens the event at this file offset, and leaves the cursor just after its size. */
  Cursor loadEvent(FileChannel file, long at, int maxBytes) throws IOException {
    if (at < offset || at >= end()) {
      throw new MalformedException("an offset lies outside its chunk");
    }
    long size = new Cursor().load(file, at, (int) Math.min(9, end() - at)).varint();
    if (size < 2 || size > Math.min(maxBytes, end() - at)) {
      throw new MalformedException("an event's size is out of range");
    }
    Cursor event = new Cursor().stream(file, at, (int) size);
    event.varint();
    return event;
  }
}
