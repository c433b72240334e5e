package nativemem.saved;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import nativemem.profile.InputException;

/** The file: a mark, a version, a length, and then named columns in one gzip stream. */
public final class SavedFile {
  /** The first bytes, as ISO 8859-1. */
  public static final String MARK = "\211nativemem";

  /** Raised only when an older release would misread the file. It skips columns new to it. */
  private static final int VERSION = 1;

  private static final int HEADER_BYTES = MARK.length() + Short.BYTES + Integer.BYTES;

  /** A large build's 155,000 stacks unpack to about 6 MiB, and no profile tried packs 20 to one. */
  private static final int MAX_UNPACKED_BYTES = 256 << 20;

  private static final int MAX_RATIO = 50;
  private static final int RATIO_FREE_BYTES = 8 << 20;

  /** Version 1 has under a thousand. */
  private static final int MAX_COLUMNS = 20_000;

  /** Packs in half the time of the default level, to 2% more. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, 1 << 16);
      def.setLevel(5);
    }
  }

  private SavedFile() {}

  public static byte[] encode(SavedProfile saved) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    long unpacked;
    try (OutputStream gzip = new QuickGzip(packed)) {
      CodedOutputStream body = CodedOutputStream.newInstance(gzip, 1 << 16);
      for (Map.Entry<String, byte[]> column : ColumnWriter.split(saved).entrySet()) {
        body.writeStringNoTag(column.getKey());
        body.writeByteArrayNoTag(column.getValue());
      }
      body.flush();
      unpacked = body.getTotalBytesWritten();
    }
    if (unpacked > room(packed.size())) {
      throw new InputException(
          saved.profile().info().inputs().get(0),
          "The profile is too large to save. Narrow it with `--include`, or keep the recording.");
    }
    return frame(packed.toByteArray());
  }

  static byte[] frame(byte[] packed) {
    return ByteBuffer.allocate(HEADER_BYTES + packed.length)
        .put(MARK.getBytes(StandardCharsets.ISO_8859_1))
        .putShort((short) VERSION)
        .putInt(packed.length)
        .put(packed)
        .array();
  }

  private static int room(long packedBytes) {
    return (int) Math.min(MAX_UNPACKED_BYTES, Math.max(RATIO_FREE_BYTES, packedBytes * MAX_RATIO));
  }

  /** Reads a file that begins with {@link #MARK}. Messages call it {@code name}. */
  public static SavedProfile read(String name, Path file) throws IOException {
    long packedBytes = Files.size(file) - HEADER_BYTES;
    try (InputStream in = Files.newInputStream(file)) {
      checkHeader(name, ByteBuffer.wrap(in.readNBytes(HEADER_BYTES)), packedBytes);
      try {
        byte[] body = new GZIPInputStream(in, 1 << 16).readNBytes(room(packedBytes) + 1);
        Unreadable.unless(body.length <= room(packedBytes), "it unpacks to too much");
        SavedProfile saved = ColumnReader.join(columns(body), SavedProfile.class).withEveryCost();
        Soundness.check(saved);
        return saved;
      } catch (IOException e) {
        throw damaged(name, e instanceof Unreadable ? " (" + e.getMessage() + ")" : "");
      }
    }
  }

  private static void checkHeader(String name, ByteBuffer header, long packedBytes)
      throws InputException {
    boolean whole = header.limit() == HEADER_BYTES;
    int version = whole ? header.getChar(MARK.length()) : VERSION;
    if (version > VERSION) {
      throw new InputException(
          name,
          "This saved profile has format version "
              + version
              + ", and this release reads up to "
              + VERSION
              + ". Use a newer nativemem-report, or save it again with this one.");
    }
    int stated = whole ? header.getInt(HEADER_BYTES - Integer.BYTES) : 0;
    if (packedBytes < stated) {
      throw new InputException(
          name,
          "The saved profile is cut short. Copy it again, or save it again from the recording.");
    }
    if (version == 0 || packedBytes > stated) {
      throw damaged(name, version == 0 ? "" : " (something follows its end)");
    }
  }

  private static InputException damaged(String name, String how) {
    return new InputException(
        name,
        "The saved profile is damaged"
            + how
            + ". Copy it again as a binary file, or save it again from the recording.");
  }

  static Map<String, byte[]> columns(byte[] body) throws IOException {
    Map<String, byte[]> columns = new LinkedHashMap<>();
    for (CodedInputStream in = CodedInputStream.newInstance(body); !in.isAtEnd(); ) {
      Unreadable.unless(
          columns.put(in.readString(), in.readByteArray()) == null && columns.size() <= MAX_COLUMNS,
          "its columns repeat or are too many");
    }
    return columns;
  }
}
