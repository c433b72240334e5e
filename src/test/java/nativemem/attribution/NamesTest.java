package nativemem.attribution;

import static nativemem.Synthetic.HOOK;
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
import org.junit.jupiter.params.provider.ValueSource;

/** Frames are named as people write them, without what changes from one run to the next. */
class NamesTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.B#c([Ljava/lang/String;I[[JLa/B$C;)V              | c(String[], int, long[][], B$C) | a.B
          a.B$$Lambda$1.0x00007ff6fc000c08#run                | run()          | a.B$$Lambda
          a.B$$Lambda.0x000000004b040418#run                  | run()          | a.B$$Lambda
          java.lang.invoke.LambdaForm$MH.0x00007f10c800#call  | call()         | java.lang.invoke.LambdaForm$MH
          a.B#lambda$main$3                                   | lambda$main()  | a.B
          jdk.proxy2.$Proxy41#get                             | get()          | jdk.proxy.$Proxy
          jdk.internal.reflect.GeneratedMethodAccessor17#call | call()         | jdk.internal.reflect.GeneratedMethodAccessor
          a.Sha256$1#update2                                  | update2()      | a.Sha256$1
          libfoo.so!grow.isra.0                               | grow           | libfoo.so
          libfoo.so!grow.constprop.0.lto_priv.0               | grow           | libfoo.so
          libfoo.so!core::grow::h0123456789abcdef             | core::grow     | libfoo.so
          libz.so.1.2.13!f                                    | f              | libz.so
          librocksdbjni3198740623662050538.so!f               | f              | librocksdbjni.so
          libzstd-jni-1.5.6-816870803152401250090.so!f        | f              | libzstd-jni.so
          sqlite-3.47.1.0-0f8fad5b-d9cb-469f-a165-70867728950e-libsqlitejdbc.so!f | f | sqlite-libsqlitejdbc.so
          liblz4-java-1234567890123.so!f                      | f              | liblz4-java.so
          libsqlite3.so!f                                     | f              | libsqlite3.so
          /usr/lib/libfoo.so.3                                | [libfoo.so]    | libfoo.so
          """)
  void namesAreNormalised(String recorded, String name, String location) throws IOException {
    JsonNode leaf = Report.of(file(recorded)).json().at("/hotspots/self/functions/rows/0/path/0");

    assertThat(leaf.get("name").asText()).isEqualTo(name);
    assertThat(leaf.get("location").asText()).isEqualTo(location);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        HOOK,
        "libasyncProfiler.so!calloc_hook_dummy < ",
        HOOK + "libstdc++.so.6!operator new[] < ",
        HOOK + "libc.so.6!__GI___strdup < ",
        HOOK + "/usr/lib/libstdc++.so.6 < libstdc++.so.6!operator new < ",
        HOOK + "libjvm.so!os::malloc < libjvm.so!AllocateHeap < ",
        Synthetic.UNSAFE
      })
  void selfSizeIsChargedPastHooksAndWrappers(String wrappers) throws IOException {
    assertThat(collapsed(wrappers + "app!load < app!main")).isEqualTo("main;load 100\n");
  }

  @Test
  void aRunOfStrippedFramesIsOneFrame() throws IOException {
    assertThat(
            collapsed(
                HOOK + "/opt/liba.so < /opt/liba.so < /opt/libb.so < /opt/libb.so < app!main"))
        .isEqualTo("main;[libb.so];[liba.so] 100\n");
  }

  @Test
  void rawFramesKeepsWhatWasRecorded() throws IOException {
    Path file = file(HOOK + "libc.so.6!strdup < app!grow.isra.0 < a.B#lambda$main$3");

    assertThat(Cli.run(file, "--format=collapsed", "--raw-frames").out())
        .isEqualTo("a.B.lambda$main$3;grow.isra.0;strdup;malloc_hook 100\n");
  }

  @Test
  void onlyAStackThatTheDepthLimitCutIsMarked() throws IOException {
    Path file =
        new Synthetic(10)
            .setting("jstackdepth", 2)
            .keep(1, 1, "app!a < app!b")
            .keep(2, 2, "app!c < app!main")
            .keep(3, 3, "app!d")
            .writeIn(scratch);

    assertThat(Cli.run(file, "--format=collapsed").out().lines())
        .containsExactlyInAnyOrder("[outer frames cut];b;a 1", "main;c 2", "d 3");
    assertThat(Cli.run(TestData.recording("deep-stack"), "--format=collapsed").out())
        .contains("[outer frames cut];W.deep");
  }

  private String collapsed(String stack) throws IOException {
    return Cli.run(file(stack), "--format=collapsed").out();
  }

  private Path file(String stack) throws IOException {
    return new Synthetic(10).keep(1, 100, stack).writeIn(scratch);
  }
}
