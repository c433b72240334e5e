package nativemem.render;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.IdentityHashMap;
import java.util.List;
import nativemem.view.StackLine;

/** Stacks as {@code root;…;leaf bytes}, or with baseline and candidate bytes in a comparison. */
public final class Collapsed {
  private Collapsed() {}

  public static void write(List<StackLine> lines, OutputStream out) throws IOException {
    IdentityHashMap<String, byte[]> encoded = new IdentityHashMap<>();
    for (StackLine line : lines) {
      for (int at = 0; at < line.frames().size(); at++) {
        if (at > 0) {
          out.write(';');
        }
        out.write(encoded.computeIfAbsent(line.frames().get(at), Collapsed::encode));
      }
      String baseline = line.baselineBytes() == null ? "" : " " + line.baselineBytes();
      out.write((baseline + " " + line.bytes() + "\n").getBytes(StandardCharsets.US_ASCII));
    }
  }

  private static byte[] encode(String frame) {
    return Escapes.oneLine(frame).replace(';', ':').getBytes(StandardCharsets.UTF_8);
  }
}
