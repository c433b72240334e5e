package nativemem.nmt;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import nativemem.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The `nmt` command, against the output of nmt-parser.py itself. */
class ClassicTableTest {
  private static Cli table(String jdk, String mode) {
    List<Object> arguments = new ArrayList<>(List.of("nmt", "--mode", mode, "--files"));
    for (int hour = 14; hour <= 17; hour++) {
      arguments.add(Samples.path(jdk + "/series/report_20250101" + hour + "00.out"));
    }
    return Cli.run(arguments.toArray());
  }

  private static List<String> cells(Cli run, int row) {
    return List.of(run.out().lines().toList().get(row).split(";", -1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"committed", "reserved"})
  void equalsTheScriptsOutput(String mode) throws IOException {
    String expected =
        Samples.text("8/series/expected-" + mode + ".txt")
            .replace("series/", Samples.path("8/series") + File.separator);
    assertThat(table("8", mode)).isEqualTo(new Cli(0, expected, ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"17", "21", "25"})
  void laterCategoriesComeBeforeTheTotalAndRowsAddUp(String jdk) {
    Cli run = table(jdk, "committed");
    List<String> header = cells(run, 0);
    assertThat(header.subList(0, 12)).isEqualTo(cells(table("8", "committed"), 0).subList(0, 12));
    assertThat(header).endsWith("Total");
    List<String> other = new ArrayList<>();
    for (int row = 1; row <= 4; row++) {
      other.add(cells(run, row).get(header.indexOf("Other")));
      long[] numbers =
          cells(run, row).stream()
              .skip(1)
              .mapToLong(cell -> Long.parseLong(cell.replace(",", "")))
              .toArray();
      long total = numbers[numbers.length - 1];
      assertThat(LongStream.of(numbers).sum() - total).isBetween(total - 3, total + 3);
    }
    assertThat(other).containsExactly("0", "16,384", "32,768", "49,152");
  }

  @Test
  void isInKilobytesAtEveryScaleAndKeepsTheOrderGiven() {
    List<Path> files = List.of(Samples.path("17/summary-MB.txt"), Samples.path("17/summary-B.txt"));
    Cli run = Cli.run("nmt", "-f", files.get(0), files.get(1), "-m", "reserved");
    for (int row = 1; row <= 2; row++) {
      assertThat(cells(run, row))
          .startsWith(files.get(row - 1).toString(), "65,536")
          .contains("49,152");
    }
  }

  @Test
  void whatWasCutOffIsEmptyAndNotZero() {
    Cli run = Cli.run("nmt", "-m", "committed", "-f", Samples.path("mangled/cut-off.txt"));
    assertThat(cells(run, 1).get(cells(run, 0).indexOf("GC"))).isEmpty();
    assertThat(cells(run, 1)).endsWith("181,326");
    assertThat(run.err()).contains("cut off");
  }

  @Test
  void refusesMissingEmptyAndUnrelatedFiles(@TempDir Path folder) throws IOException {
    Map<Path, String> causes =
        Map.of(
            folder.resolve("missing.out"), "No such file",
            Files.createFile(folder.resolve("empty.out")), "The file is empty",
            Files.writeString(folder.resolve("notes.out"), "Total: 3 orders\n"),
                "jcmd PID VM.native_memory",
            Samples.path("side-by-side/nativemem.jfr.gz"), "no NMT events");
    causes.forEach(
        (file, cause) -> {
          Cli run = Cli.run("nmt", "-m", "committed", "-f", Samples.path("8/summary.txt"), file);
          assertThat(run.exitCode()).isEqualTo(1);
          assertThat(run.out()).isEmpty();
          assertThat(run.err()).hasLineCount(1).contains(file.getFileName().toString(), cause);
        });
  }

  @Test
  void needsBothFlags() {
    assertThat(Cli.run("nmt", "-f", Samples.path("8/summary.txt")).exitCode()).isEqualTo(2);
    assertThat(Cli.run("nmt", "-m", "committed").exitCode()).isEqualTo(2);
  }
}
