package nativemem;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** The recordings under {@code testdata}, whose README gives the truth planted in each. */
public final class TestData {
  private static final List<String> FOLDERS =
      List.of("planted", "recordings", "damaged", "incidents");

  private TestData() {}

  /** The gzipped file of this name, such as {@code zip-leak}. */
  public static Path recording(String name) {
    return FOLDERS.stream()
        .map(folder -> Path.of("testdata", folder, name + ".jfr.gz"))
        .filter(Files::exists)
        .findFirst()
        .orElseThrow();
  }

  /** Every single-file recording that is not damaged. */
  public static List<String> undamaged() throws IOException {
    try (Stream<Path> planted = Files.list(Path.of("testdata", "planted"));
        Stream<Path> kept = Files.list(Path.of("testdata", "recordings"))) {
      return Stream.concat(planted, kept)
          .filter(Files::isRegularFile)
          .map(file -> file.getFileName().toString().replace(".jfr.gz", ""))
          .sorted()
          .toList();
    }
  }

  public static byte[] bytes(String name) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(recording(name)))) {
      return in.readAllBytes();
    }
  }

  public static Path unpacked(String name, Path folder) throws IOException {
    return Files.write(folder.resolve(Path.of(name + ".jfr").getFileName()), bytes(name));
  }
}
