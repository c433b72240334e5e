package nativemem.cli;

import static nativemem.cli.Archives.gzip;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import nativemem.Cli;
import nativemem.TestData;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;

/** A small input cannot fill the disk. */
class InputLimitsTest {
  /** Packed zeros: gzip members may be joined. */
  private static byte[] bomb(int mebibytes) throws IOException {
    byte[] member = gzip(new byte[1 << 20]);
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (int i = 0; i < mebibytes; i++) {
      joined.writeBytes(member);
    }
    return joined.toByteArray();
  }

  private static void assertRefused(byte[] input, String words) {
    Cli run = Cli.runWithInput(input, "-");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains(words);
  }

  @Test
  void anArchiveThatUnpacksOutOfAllProportion() throws IOException {
    assertRefused(bomb(300), "400 times its size");
  }

  @Test
  void anInnerArchiveCannotEarnItselfMoreRoom() throws IOException {
    // A megabyte of padding would earn 400, and costs the outer archive a kilobyte.
    assertRefused(gzip(ArrayUtils.addAll(bomb(300), new byte[1 << 20])), "400 times its size");
  }

  @Test
  void archivesNestedTooDeeply() throws IOException {
    assertRefused(gzip(gzip(gzip(gzip(TestData.bytes("intact"))))), "nested over 3 deep");
  }
}
