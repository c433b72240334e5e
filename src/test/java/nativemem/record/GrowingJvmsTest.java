package nativemem.record;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import nativemem.Cli;
import nativemem.Recorder;
import nativemem.process.Accounts;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real JVMs that grow in one way each, with NMT off, both launched and attached to. */
@EnabledOnOs(OS.LINUX)
class GrowingJvmsTest {
  private static final int STEPS = 100;
  private static final long MIB = 1 << 20;

  private record Way(String name, String finding, String part, long plantedBytes) {}

  private static final List<Way> WAYS =
      List.of(
          new Way("malloc", "leak", "malloc", STEPS * MIB),
          new Way("threads", "thread-leak", "thread-stacks", STEPS * MIB / 2),
          // Each loader's class takes more than its file's 4 KiB.
          new Way("class-loaders", "class-loader-leak", "classes", STEPS * 40 * 4096L),
          new Way("uncollected-loaders", "pool", "classes", STEPS * 40 * 4096L),
          new Way("mapped-files", "mapped-files", "mapped-files", STEPS * MIB),
          new Way("allocator", "allocator", "allocator", STEPS * MIB),
          new Way("java-heap", "java-heap", "java-heap", STEPS * MIB),
          new Way("large-garbage", "", "", 0),
          new Way("nothing", "", "", 0));

  /** The workloads mostly sleep, so several run at once. */
  @TestFactory
  Stream<DynamicTest> eachGetsTheRightFirstFinding(@TempDir Path scratch) throws Exception {
    Path classes = Recorder.of("com.example.growth.Service", scratch).folder();
    ExecutorService pool = Executors.newFixedThreadPool(4);
    List<DynamicTest> tests = new ArrayList<>();
    for (Way way : WAYS) {
      for (boolean attach : List.of(true, false)) {
        String name = way.name + (attach ? ", attached" : ", launched");
        Path own = Files.createDirectory(scratch.resolve(name));
        List<String> command = Child.service(classes, way.name, STEPS, own);
        Path folder = own.resolve("100% of it");
        Future<?> done =
            pool.submit(() -> attach ? attach(command, folder) : launch(command, folder));
        tests.add(
            DynamicTest.dynamicTest(
                name,
                () -> {
                  done.get();
                  check(way, folder);
                }));
      }
    }
    pool.shutdown();
    return tests.stream();
  }

  @Test
  void saysWhenUnfreedBytesAreNotResident(@TempDir Path scratch) throws Exception {
    Path classes = Recorder.of("com.example.growth.Service", scratch).folder();
    Path folder = attach(Child.service(classes, "untouched", 40, scratch), scratch.resolve("out"));
    JsonNode untouched = Cli.jsonOf(folder).at("/process/untouched");
    assertThat(untouched.get("liveBytes").asLong()).isBetween(150 * MIB, 170 * MIB);
    assertThat(untouched.get("residentBytes").asLong()).isLessThan(16 * MIB);
    assertThat(folder.resolve("report.md")).content().contains("mostly not resident");
  }

  @Test
  void saysWhenNoCollectionHasJudgedTheHeap(@TempDir Path scratch) throws Exception {
    Path classes = Recorder.of("com.example.growth.Service", scratch).folder();
    Path folder =
        attach(
            Child.service(classes, "java-heap", STEPS, scratch, "-XX:+UseSerialGC", "-Xmn300m"),
            scratch.resolve("out"));

    assertThat(Files.readAllLines(folder.resolve("report.md")).get(2))
        .contains("The Java heap did grow, and no collection has shown");
  }

  private static Path attach(List<String> command, Path folder) throws Exception {
    try (Child service = Child.of(command, folder.getParent())) {
      service.awaitLine("ready");
      try (Child record = Child.record(folder, service.process.pid())) {
        Child.awaitReading(folder);
        service.sendLine();
        service.awaitLine("done");
        record.terminate();
        assertThat(record.exitCode()).as(record.err()).isZero();
        assertThat(record.out()).startsWith("**");
      }
      assertThat(service.process.isAlive()).isTrue();
      assertThat(service.out()).isEqualTo("ready\ndone\n");
    }
    return folder;
  }

  private static Path launch(List<String> command, Path folder) throws Exception {
    try (Child record = Child.record(folder, "--", command)) {
      record.awaitLine("ready");
      Child.awaitReading(folder);
      record.sendLine();
      record.awaitLine("done");
      Child.awaitReading(folder);
      record.process.getOutputStream().close();
      assertThat(record.exitCode()).as(record.err()).isZero();
      assertThat(record.out()).isEqualTo("ready\ndone\n");
    }
    return folder;
  }

  private static void check(Way way, Path folder) throws Exception {
    JsonNode report = Cli.jsonOf(folder);
    String markdown = Files.readString(folder.resolve("report.md"));
    assertThat(report.at("/findings/0/kind").asText()).as(markdown).isEqualTo(way.finding);
    Accounts.assertAddsUp(report);
    if (way.finding.isEmpty()) {
      assertThat(report.get("diagnosis").asText()).as(markdown).isEqualTo("none");
    } else {
      assertThat(Accounts.part(report, way.part).get("growth").asLong())
          .as(markdown)
          .isGreaterThan(way.plantedBytes * 9 / 10);
    }
    assertThat(markdown + Files.readString(folder.resolve("report.html")))
        .doesNotContain(folder.getParent().toString(), "-Xmx400m");
  }
}
