package nativemem.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import nativemem.Report;
import nativemem.Synthetic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A free is stamped after it returns, so another thread's malloc of its address can come first. */
class LateFreesTest {
  private static final long ADDRESS = 0x1000;

  @TempDir Path scratch;

  private final Synthetic reused =
      new Synthetic(60_000)
          .on("a")
          .malloc(1, ADDRESS, 100, "app!old")
          .on("b")
          .malloc(2, ADDRESS, 7, "app!fresh");

  private long unfreed(Synthetic recording) throws IOException {
    return Report.of(recording.writeIn(scratch)).total("unfreed").bytes();
  }

  @Test
  void aMallocOfALiveAddressEndsTheOldBlock() throws IOException {
    assertThat(unfreed(reused)).isEqualTo(7);
  }

  @Test
  void theLateFreeLeavesTheNewBlockLive() throws IOException {
    assertThat(unfreed(reused.on("a").free(3, ADDRESS))).isEqualTo(7);
  }

  @Test
  void aSecondFreeEndsTheNewBlock() throws IOException {
    assertThat(unfreed(reused.on("a").free(3, ADDRESS).on("c").free(4, ADDRESS))).isZero();
  }

  @Test
  void aFreeOnTheAllocatingThreadIsNotLate() throws IOException {
    assertThat(unfreed(reused.on("b").free(3, ADDRESS))).isZero();
  }

  @Test
  void aThreadThatHasLoggedSinceWasNotInsideFree() throws IOException {
    assertThat(unfreed(reused.on("a").free(3, 0x2000).free(4, ADDRESS))).isZero();
  }

  @Test
  void noFreeIsHalfAMinuteLate() throws IOException {
    assertThat(unfreed(reused.on("a").free(30_000, ADDRESS))).isZero();
  }

  @Test
  void eventsOfOneTickKeepTheirFileOrder() throws IOException {
    Synthetic realloc =
        new Synthetic(10)
            .malloc(1, ADDRESS, 100, "app!old")
            .free(2, ADDRESS)
            .malloc(2, ADDRESS, 7, "app!grown");

    assertThat(unfreed(realloc)).isEqualTo(7);
  }
}
