package nativemem.record;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Looks for ASCII words in a binary file of any size. */
final class FileSearch {
  private static final int BLOCK = 1 << 16;

  private FileSearch() {}

  static boolean holdsAny(Path file, List<String> words) throws IOException {
    int overlap = words.stream().mapToInt(String::length).max().orElse(0);
    try (InputStream in = Files.newInputStream(file)) {
      String text = "";
      for (byte[] block = in.readNBytes(BLOCK); block.length > 0; block = in.readNBytes(BLOCK)) {
        text = StringUtils.right(text, overlap) + new String(block, StandardCharsets.ISO_8859_1);
        if (words.stream().anyMatch(text::contains)) {
          return true;
        }
      }
    }
    return false;
  }
}
