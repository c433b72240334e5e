package nativemem.nmt;

import static nativemem.nmt.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import nativemem.Cli;
import nativemem.Recorder;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Unedited jcmd output, from the stored JDKs and from the one that runs the tests. */
class RealReportsTest {
  static List<Path> reports() throws IOException {
    try (Stream<Path> files = Files.walk(Samples.FOLDER)) {
      return files
          .filter(
              file ->
                  file.toString()
                      .matches(".*[/\\\\]\\d+[/\\\\](?!.*expected).*\\.(txt|out)(\\.gz)?"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("reports")
  void everyReportAddsUp(Path report) throws IOException {
    Identities.check(Samples.text(report), 0);
  }

  @Test
  void keepsEveryKindOfFigure() throws IOException {
    JsonNode report = Samples.json(Samples.text("25/summary.txt")).at("/reports/0");
    assertThat(report.get("derived").asBoolean()).isFalse();
    assertThat(report.at("/total/malloc").asLong()).isEqualTo(56_872 * 1024);
    assertThat(report.at("/total/blocks").asLong()).isEqualTo(5850);
    assertThat(report.at("/total/mallocPeak").asLong()).isEqualTo(56_769 * 1024);
    assertThat(report.at("/total/classes").asLong()).isEqualTo(566);
    assertThat(report.at("/categories/Other/mallocPeak").asLong()).isEqualTo(48 * MIB);
    assertThat(report.at("/categories/Shared class space/mmapPeak").asLong())
        .isEqualTo(14_116 * 1024);
    Map<String, Long> thread = new HashMap<>();
    report
        .at("/categories/Thread")
        .properties()
        .forEach(each -> thread.put(each.getKey(), each.getValue().asLong()));
    assertThat(thread)
        .containsEntry("threads", 48L)
        .containsEntry("blocks", 291L)
        .containsEntry("arenas", 92L)
        .containsEntry("arenaPeak", 62 * 1024L)
        .containsEntry("mallocPeak", 127 * 1024L)
        .containsEntry("stackPeak", 3968 * 1024L);
  }

  @Test
  void derivedTotalsEqualThoseThatANewerJdkPrints() throws IOException {
    String printed = Samples.text("25/summary-B.txt");
    JsonNode expected = Samples.json(printed).get("totals");
    String older = printed.replaceAll("(?m)^ +(malloc|mmap): .*\n", "");
    JsonNode derived = Samples.json(older).get("totals");
    for (String figure : List.of("malloc", "blocks", "mmapReserved", "mmapCommitted")) {
      assertThat(derived.get(figure)).as(figure).isEqualTo(expected.get(figure));
    }
    assertThat(Samples.run(older, "-").firstLines(3)).contains("outstanding blocks (derived)");
    assertThat(Samples.run(printed, "-").out()).doesNotContain("derived");
  }

  @Test
  void takesTheResidentSizeFromVmInfo() {
    assertThat(
            Cli.jsonOf(Samples.path("25/vminfo-excerpt.txt")).at("/totals/resident/value").asLong())
        .isEqualTo(68_304 * 1024);
  }

  @Test
  void readsLiveReportsOfTheRunningJdk(@TempDir Path folder) throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Holder.java"),
            """
            public class Holder {
              public static void main(String[] args) throws Exception {
                var held = new java.util.ArrayList<Object>();
                do {
                  System.out.println("ready");
                } while (System.in.read() > 0 && held.add(java.nio.ByteBuffer.allocateDirect(20 << 20)));
              }
            }
            """);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
        .isZero();
    Process jvm =
        new ProcessBuilder(
                Recorder.JAVA.toString(),
                "-XX:NativeMemoryTracking=detail",
                "-Xint",
                "-cp",
                folder.toString(),
                "Holder")
            .start();
    try (BufferedReader out = jvm.inputReader(StandardCharsets.UTF_8)) {
      assertThat(out.readLine()).isEqualTo("ready");
      Path before = Files.writeString(folder.resolve("before.txt"), jcmd(jvm, "detail", "scale=B"));
      jcmd(jvm, "baseline");
      jvm.getOutputStream().write('+');
      jvm.getOutputStream().flush();
      assertThat(out.readLine()).isEqualTo("ready");
      String after = jcmd(jvm, "detail", "scale=B");
      String ownDiff = jcmd(jvm, "detail.diff", "scale=KB");
      for (String report : List.of(after, ownDiff, jcmd(jvm, "summary", "scale=MB"))) {
        Identities.check(report, 64 << 10);
      }
      Cli diff = Samples.run(after, "diff", "--check", "--format", "json", before, "-");
      assertThat(diff.exitCode()).isEqualTo(3);
      for (JsonNode report : List.of(diff.json(), Samples.json(ownDiff))) {
        assertThat(report.at("/leader/name").asText()).isEqualTo("Other");
        assertThat(report.at("/mallocSites/rows/0/bytes/change").asLong()).isEqualTo(20 * MIB);
      }
    } finally {
      jvm.destroyForcibly();
    }
  }

  private static String jcmd(Process jvm, String... arguments) throws IOException {
    String[] command = {
      Recorder.JAVA.resolveSibling("jcmd").toString(), String.valueOf(jvm.pid()), "VM.native_memory"
    };
    try (InputStream out =
        new ProcessBuilder(ArrayUtils.addAll(command, arguments))
            .redirectErrorStream(true)
            .start()
            .getInputStream()) {
      return new String(out.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
