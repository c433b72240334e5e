package nativemem.compare;

import static nativemem.Synthetic.HOOK;
import static nativemem.Synthetic.UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import nativemem.Cli;
import nativemem.Report;
import nativemem.Synthetic;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes that a coarser comparison would miss, misname or invent. */
class HiddenChangesTest {
  private static final int MIB = 1 << 20;
  private static final String JNI = " < com.acme.Codec#call < com.acme.Orders#load:12";
  private static final String HELPERS =
      UNSAFE + "com.acme.Pool#raw:1 < com.acme.Pool#alloc:2 < com.acme.Pool#buffer:3 < ";
  private static final String JOB = UNSAFE + "com.acme.Jobs#run:5";

  @TempDir Path scratch;

  @Test
  void aLeakBesideALargeTableUnderOneNativeMethod() throws IOException {
    Synthetic baseline = codec();
    Synthetic candidate = codec();
    for (int i = 0; i < 100; i++) {
      candidate.keep(10L * i, 20_000, HOOK + "libcodec.so!audit" + JNI);
    }
    assertThat(Report.names(firstCause(baseline, candidate))).startsWith("audit");
    JsonNode growing = Report.of(candidate.writeIn(scratch)).json().at("/answer/growing");
    assertThat(Report.names(growing)).startsWith("audit");
    assertThat(growing.at("/totals/unfreed/bytes").asLong()).isEqualTo(2_000_000);
  }

  private static Synthetic codec() {
    return new Synthetic(1000)
        .keep(0, 64 * MIB, HOOK + "libcodec.so!table" + JNI)
        .hold(1, 2, 500L * MIB, HOOK + "libcodec.so!scratch" + JNI);
  }

  @Test
  void aFixAndALeakBehindThreeSharedHelpers() throws IOException {
    Synthetic candidate = transfers("download", "upload");
    assertThat(Report.names(firstCause(transfers("upload", "download"), candidate)))
        .endsWith("Api.download");
    assertThat(Report.names(Report.of(candidate.writeIn(scratch)).sites().get(0)))
        .endsWith("Api.download");
  }

  @Test
  void aDistantCallerThatTakesOverALeakIsNoChange() throws IOException {

    Synthetic split = new Synthetic(1000);
    for (int i = 0; i < 100; i++) {
      split.keep(
          10L * i,
          65_536,
          HELPERS + "com.acme.Api#" + List.of("upload", "retry", "resume").get(i % 3) + ":9");
      split.hold(10L * i, 10L * i + 1, 65_536, HELPERS + "com.acme.Api#download:9");
    }
    assertThat(diff(transfers("upload", "download"), split).get("verdict").asText())
        .isEqualTo("no-change");
  }

  private static Synthetic transfers(String leaking, String freeing) {
    Synthetic run = new Synthetic(1000);
    for (int i = 0; i < 100; i++) {
      run.keep(10L * i, 65_536, HELPERS + "com.acme.Api#" + leaking + ":9");
      run.hold(10L * i, 10L * i + 1, 65_536, HELPERS + "com.acme.Api#" + freeing + ":9");
    }
    return run;
  }

  @Test
  void aBlockLostEarlyIsALeakButOneInUseAtTheEndIsNot() throws IOException {
    assertThat(firstCause(jobs(-1), jobs(4)).at("/change/bytes").asLong()).isEqualTo(8 * MIB);
    JsonNode inFlight = diff(jobs(-1), jobs(19));
    assertThat(inFlight.get("verdict").asText()).isEqualTo("no-change");
    assertThat(inFlight.at("/owners/0/changes/0/standing").asText()).isEqualTo("comes and goes");
  }

  private static Synthetic jobs(int unfreed) {
    Synthetic run = new Synthetic(1000).hold(0, 1, 64 * MIB, UNSAFE + "com.acme.Jobs#start:1");
    for (int job = 0; job < 20; job++) {
      if (job == unfreed) {
        run.keep(50L * job + 2, 8 * MIB, JOB);
      } else {
        run.hold(50L * job + 2, 50L * job + 42, 8 * MIB, JOB);
      }
    }
    return run;
  }

  @Test
  void aFullCacheIsNotScaled() throws IOException {
    Synthetic longer = new Synthetic(3000);
    Synthetic shorter = new Synthetic(1500);
    for (int i = 0; i < 80; i++) {
      longer.keep(10L * i, 100_000, JOB);
      shorter.keep(10L * i, 100_000, JOB);
    }
    for (int i = 0; i < 100; i++) {
      longer.hold(30L * i, 30L * i + 1, 100, HELPERS + "com.acme.Api#ping:9");
      shorter.hold(15L * i, 15L * i + 1, 100, HELPERS + "com.acme.Api#ping:9");
    }
    assertThat(diff(longer, shorter, "--per-second").get("verdict").asText())
        .isEqualTo("no-change");
  }

  @Test
  void aFilterThatMatchesNothingPassesNoCheck() throws IOException {
    Path file = jobs(4).writeIn(scratch);
    assertThat(Cli.run("diff", "--check", "--thread", "misspelt", file, file).exitCode())
        .isEqualTo(1);
    assertThat(Cli.run("--max-unfreed", "1k", "--from", "30s", file).exitCode()).isEqualTo(1);
  }

  private JsonNode firstCause(Synthetic baseline, Synthetic candidate) throws IOException {
    JsonNode diff = diff(baseline, candidate);
    assertThat(diff.get("verdict").asText()).isEqualTo("regression");
    return diff.at("/causes/rows/0");
  }

  private JsonNode diff(Synthetic baseline, Synthetic candidate, Object... options)
      throws IOException {
    return Cli.jsonOf(
        ArrayUtils.addAll(
            new Object[] {"diff", baseline.writeIn(scratch), candidate.writeIn(scratch)}, options));
  }
}
