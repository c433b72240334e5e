package nativemem.jfr;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import nativemem.Everything;
import nativemem.profile.Cost;
import nativemem.profile.InputException;
import nativemem.profile.Profile;
import nativemem.profile.Usage;

/** Jazzer's target: any bytes give a consistent profile or a refusal. See testdata/README.md. */
public final class ScannerFuzzer {
  private ScannerFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    Path file = Files.createTempFile("fuzz", ".jfr");
    try {
      Files.write(file, bytes);
      Recordings recordings =
          new Recordings(List.of(new Source("fuzz.jfr", file)), List.of(), read -> {});
      if (recordings.hasAllocations()) {
        check(recordings.replay(new Everything(), null, false));
      }
    } catch (InputException expected) {
      // A refusal with a cause is a right answer to damage.
    } finally {
      Files.delete(file);
    }
  }

  private static void check(Profile profile) {
    for (int stack = 0; stack < profile.stacks().count(); stack++) {
      Usage usage = profile.usage(new int[] {stack});
      long most = Math.max(usage.unfreed().bytes(), usage.get(Cost.PEAK).bytes());
      long least = Math.min(usage.unfreed().bytes(), usage.get(Cost.PEAK).bytes());
      if (least < 0 || most > usage.allocated().bytes()) {
        throw new AssertionError(
            "A stack holds more than it allocated, or less than nothing: "
                + List.of(usage.amounts()));
      }
    }
  }
}
