package nativemem.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import nativemem.saved.SavedFile;

/** What a file is, told by its first bytes. */
public enum Kind {
  RECORDING("FLR\0"),
  SAVED(SavedFile.MARK),
  GZIP("\037\213"),
  ZIP("PK\003\004"),
  /** Anything else. Only a reader can tell whether it is of use. */
  TEXT("");

  private static final int HEAD_BYTES = 16;

  private final String magic;

  Kind(String magic) {
    this.magic = magic;
  }

  /** An empty file counts as a recording: it is what a kill can leave of one. */
  public static Kind of(Path file) throws IOException {
    String head;
    try (InputStream in = Files.newInputStream(file)) {
      head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
    }
    for (Kind kind : values()) {
      if (head.isEmpty() || head.startsWith(kind.magic)) {
        return kind;
      }
    }
    return TEXT;
  }
}
