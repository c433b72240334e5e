package nativemem.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import nativemem.Cli;
import nativemem.Report;
import nativemem.Synthetic;
import nativemem.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A well-known site says what releases its memory. */
class HintsTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({
    "zip-leak, ZipLeak.compressLeaky, A `Deflater` holds its memory until `end()`",
    "zip-leak, ZipLeak.decompressLeaky, An `Inflater` holds its memory until `end()`",
    "buffers, Buffers.keep, waiting for a collection",
    "arenas-25, Arenas.leaveOpen, until its `Arena` is closed",
  })
  void realSitesGetTheirHintOnTheFirstScreen(String name, String function, String words) {
    Path recording = TestData.recording(name);

    assertThat(Report.of(recording, "--top", 20).site(function).get("hint").asText())
        .contains(words);
    assertThat(Cli.run(recording).firstLines(40)).contains(words);
  }

  @Test
  void nettysPoolWinsOverTheDirectBufferBeneathIt() throws IOException {
    assertThat(
            hintFor(
                    "java.nio.DirectByteBuffer#<init>:1 < io.netty.buffer.PoolArena$DirectArena#newChunk:2 < a.App#run:3")
                .asText())
        .contains("Netty's pool", "first user");
  }

  @Test
  void aLibraryThatOnlyCallsTheSiteGivesNoHint() throws IOException {
    assertThat(
            hintFor("a.App#onFlush:3 < org.rocksdb.AbstractEventListener#onFlushCompletedProxy:9")
                .isNull())
        .isTrue();
  }

  private JsonNode hintFor(String callers) throws IOException {
    Path file = new Synthetic(10).keep(1, 100, Synthetic.UNSAFE + callers).writeIn(scratch);
    return Report.of(file).sites().get(0).required("hint");
  }
}
