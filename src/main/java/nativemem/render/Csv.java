package nativemem.render;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.apache.commons.csv.CSVFormat;

/** A table for spreadsheets. Numbers stay numbers, and text can never become a formula. */
public final class Csv {
  private Csv() {}

  public static void write(List<List<Object>> rows, char delimiter, Writer out) throws IOException {
    CSVFormat format =
        CSVFormat.DEFAULT.builder().setDelimiter(delimiter).setRecordSeparator('\n').get();
    for (List<Object> row : rows) {
      format.printRecord(
          out,
          row.stream().map(cell -> cell instanceof String text ? inert(text) : cell).toArray());
    }
  }

  private static String inert(String text) {
    String line = Escapes.oneLine(text);
    return !line.isBlank() && "=+-@".indexOf(line.strip().charAt(0)) >= 0 ? "'" + line : line;
  }
}
