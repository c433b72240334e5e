package nativemem.render;

import com.carrotsearch.hppc.ByteArrayList;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import nativemem.view.explorer.Explorer;

/**
 * The {@link Explorer} as text for a page: varints and UTF-8, deflated, in Base64. No name from a
 * recording can be markup in this form. {@code html/scripts/unpack.js} is the reader.
 */
final class PackedExplorer {
  private final ByteArrayList bytes = new ByteArrayList();

  private PackedExplorer(Explorer explorer) {
    number(explorer.sides());
    number(explorer.fields());
    number(explorer.blockParts());
    number(explorer.marginsHold() ? 1 : 0);
    texts(explorer.measures());
    texts(explorer.owners());
    texts(Explorer.APPLICATION_OWNERS);
    number(explorer.symbols().size());
    for (Explorer.Symbol symbol : explorer.symbols()) {
      text(symbol.kind());
      text(symbol.name());
      text(symbol.location());
      text(symbol.shortName());
    }
    int[] parents = explorer.tree().parents();
    number(parents.length);
    for (int node = 0; node < parents.length; node++) {
      // The distance is nearly always one, which compresses to nothing.
      number(node - parents[node]);
    }
    numbers(explorer.tree().symbols());
    numbers(explorer.tree().standings());
    columns(explorer.tree().self());
    Explorer.FunctionRows functions = explorer.functions();
    number(functions.symbols().length);
    numbers(functions.symbols());
    numbers(functions.owners());
    columns(functions.self());
    columns(functions.total());
  }

  static String of(Explorer explorer) throws IOException {
    ByteArrayList plain = new PackedExplorer(explorer).bytes;
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream out = new DeflaterOutputStream(packed, deflater, 1 << 16)) {
      out.write(plain.buffer, 0, plain.size());
    } finally {
      deflater.end();
    }
    return Base64.getEncoder().encodeToString(packed.toByteArray());
  }

  private void texts(List<String> texts) {
    number(texts.size());
    for (String text : texts) {
      text(text);
    }
  }

  private void text(String text) {
    byte[] encoded = Escapes.oneLine(text).getBytes(StandardCharsets.UTF_8);
    number(encoded.length);
    bytes.add(encoded, 0, encoded.length);
  }

  private void columns(long[][] columns) {
    for (long[] column : columns) {
      for (long value : column) {
        number(value);
      }
    }
  }

  private void numbers(int[] values) {
    for (int value : values) {
      number(value);
    }
  }

  private void number(long value) {
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      bytes.add((byte) (rest | 0x80));
    }
    bytes.add((byte) rest);
  }
}
