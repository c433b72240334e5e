package nativemem.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tells inputs apart by their first bytes. */
final class Sniffer {
  enum Kind {
    RECORDING,
    GZIP,
    ZIP,
    OTHER
  }

  private Sniffer() {}

  /** An empty file counts as a recording: it is what a kill can leave of one. */
  static Kind of(Path file) throws IOException {
    String head;
    try (InputStream in = Files.newInputStream(file)) {
      head = new String(in.readNBytes(4), StandardCharsets.ISO_8859_1);
    }
    if (head.isEmpty() || head.equals("FLR\0")) {
      return Kind.RECORDING;
    }
    return head.startsWith("\037\213")
        ? Kind.GZIP
        : head.equals("PK\003\004") ? Kind.ZIP : Kind.OTHER;
  }
}
