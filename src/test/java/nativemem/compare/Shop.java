package nativemem.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import nativemem.Recorder;

/** Fresh recordings of testdata/diff's workload, whose source states what each fault plants. */
final class Shop {
  static final int REQUESTS = 40;
  static final long AUDIT_BYTES = REQUESTS * 25_000L;

  private static final String MAIN = "com.example.shop.Shop";
  private static final Path SOURCES = Path.of("testdata", "diff");
  private static final String FILE = "com/example/shop/Shop.java";

  private final Recorder recorder;
  private final Map<String, Path> recordings = new HashMap<>();

  private Shop(Recorder recorder) {
    this.recorder = recorder;
  }

  static Shop compile(Path scratch) throws IOException {
    return new Shop(Recorder.of(SOURCES, MAIN, scratch));
  }

  static Shop compileWithRename(Path scratch, String from, String to) throws IOException {
    Path root = Files.createTempDirectory(scratch, "renamed");
    Files.createDirectories(root.resolve(FILE).getParent());
    Files.writeString(
        root.resolve(FILE), Files.readString(SOURCES.resolve(FILE)).replace(from, to));
    return new Shop(Recorder.of(root, MAIN, scratch));
  }

  /** Recorded once for each set of faults. */
  Path with(String... faults) throws IOException, InterruptedException {
    String key = String.join(" ", faults);
    if (!recordings.containsKey(key)) {
      recordings.put(key, record("nativemem", REQUESTS, faults));
    }
    return recordings.get(key);
  }

  Path record(String profilerOptions, int requests, String... faults)
      throws IOException, InterruptedException {
    return recorder.record(
        Recorder.JAVA,
        profilerOptions,
        Stream.concat(Stream.of(requests), Stream.of(faults)).toArray());
  }
}
