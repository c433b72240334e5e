package nativemem.render;

import com.google.protobuf.CodedOutputStream;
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
  private final CodedOutputStream out;

  private PackedExplorer(CodedOutputStream out) {
    this.out = out;
  }

  static String of(Explorer explorer) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream deflating = new DeflaterOutputStream(packed, deflater, 1 << 16)) {
      new PackedExplorer(CodedOutputStream.newInstance(deflating, 1 << 16)).write(explorer);
    } finally {
      deflater.end();
    }
    return Base64.getEncoder().encodeToString(packed.toByteArray());
  }

  private void write(Explorer explorer) throws IOException {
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
    out.flush();
  }

  private void texts(List<String> texts) throws IOException {
    number(texts.size());
    for (String text : texts) {
      text(text);
    }
  }

  private void text(String text) throws IOException {
    out.writeByteArrayNoTag(Escapes.oneLine(text).getBytes(StandardCharsets.UTF_8));
  }

  private void columns(long[][] columns) throws IOException {
    for (long[] column : columns) {
      for (long value : column) {
        number(value);
      }
    }
  }

  private void numbers(int[] values) throws IOException {
    for (int value : values) {
      number(value);
    }
  }

  private void number(long value) throws IOException {
    out.writeUInt64NoTag(value);
  }
}
