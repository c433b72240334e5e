package nativemem.saved;

import static nativemem.saved.SavedBytes.save;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import nativemem.Cli;
import nativemem.Everything;
import nativemem.Synthetic;
import nativemem.TestData;
import nativemem.jfr.Recordings;
import nativemem.jfr.Source;
import nativemem.profile.Profile;
import nativemem.profile.Warning;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The stored format: all of the model, and one clear line for a file that is not sound. */
class SavedFileTest {
  @TempDir static Path folder;
  private static Path file;
  private static byte[] bytes;

  @BeforeAll
  static void saveOne() throws IOException {
    file =
        save(
            folder.resolve("small.nativemem"),
            new Synthetic(10)
                .keep(1, 100, "app!a < app!main")
                .hold(2, 5, 50, "app!b < app!main")
                .writeIn(folder),
            "testdata/nmt/17/series");
    bytes = Files.readAllBytes(file);
  }

  private static String refusal(byte[] input) {
    Cli run = Cli.runWithInput(input, "-");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1).contains("standard input: ");
    return run.err();
  }

  /** A new component of the model is saved unasked. This fails if it has a type that cannot be. */
  @Test
  void everyPlaceInTheModelHasAColumn() {
    assertThat(places())
        .doesNotHaveDuplicates()
        .contains("profile.processes[].readings[].parts.MALLOC");
  }

  static List<String> places() {
    List<String> names = new ArrayList<>();
    walk(new Field("", SavedProfile.class, false), names);
    return names;
  }

  private static void walk(Field field, List<String> names) {
    names.add(field.name);
    if (!field.name.endsWith("baseline.baseline")) {
      field.parts().forEach(part -> walk(part, names));
    }
  }

  /** This fails if redaction or a stored form drops a part, or its stacks' rows. */
  @Test
  void theWholeModelComesBack() throws IOException {
    Path recording = TestData.unpacked("steady-jfrsync-25", folder);
    Profile whole =
        new Recordings(List.of(new Source("a.jfr", recording)), List.of(), read -> {})
            .replay(new Everything(), null, false);
    int[] all = IntStream.range(0, whole.stacks().count()).toArray();
    Profile redacted = Redaction.of(whole, all, List.of(), whole.info().libraries());
    SavedProfile.Selected selected = SavedFile.read("a", file).selected();
    Path copy =
        Files.write(
            folder.resolve("whole"),
            SavedFile.encode(new SavedProfile(redacted, selected, List.of(), List.of())));

    assertThat(SavedFile.read("a", copy).profile())
        .usingRecursiveComparison()
        .ignoringFields("stacks")
        .ignoringFieldsMatchingRegexes(".*isUntouched") // Only a short cut for sums.
        .withEqualsForFields(Object::equals, "info.settings")
        .isEqualTo(whole);
  }

  @Test
  void aCutFileIsRefusedWhereverItEnds() {
    for (int length : new int[] {10, 11, 15, 16, 17, 30, bytes.length / 2, bytes.length - 1}) {
      assertThat(refusal(Arrays.copyOf(bytes, length))).contains("cut short");
    }
  }

  @Test
  void aNewerVersionIsNamed() {
    byte[] newer = bytes.clone();
    newer[11] = 2;
    assertThat(refusal(newer)).contains("version 2", "newer nativemem-report");
  }

  @Test
  void changedBytesAndJoinedFilesAreDamage() {
    Random random = new Random(1);
    for (int round = 0; round < 30; round++) {
      byte[] changed = bytes.clone();
      changed[30 + random.nextInt(bytes.length - 30)] ^= (byte) 0xff;
      assertThat(refusal(changed)).contains("damaged");
    }
    assertThat(refusal(ArrayUtils.addAll(bytes, bytes))).contains("follows its end");
  }

  @Test
  void sizesThatTheFileDoesNotBackAreRefused() throws IOException {
    Map<String, byte[]> columns = SavedFile.columns(SavedBytes.body(file));
    columns.put("profile.sizes", new byte[] {-2, -1, -1, -1, 7});
    assertThat(refusal(SavedBytes.of(columns))).contains("states more than it holds");
    assertThat(refusal(SavedBytes.of(Map.of("zeros", new byte[20 << 20]))))
        .contains("unpacks to too much");
  }

  @Test
  void columnsOfALaterReleaseAreSkipped() throws IOException {
    Map<String, byte[]> columns = SavedFile.columns(SavedBytes.body(file));
    columns.put("profile.costs.LATER.bytes", new byte[] {4, 2, 2});
    assertThat(Cli.runWithInput(SavedBytes.of(columns), "-"))
        .isEqualTo(Cli.runWithInput(bytes, "-"));
  }

  @Test
  void noEditOfAColumnCausesAnInternalError() throws IOException {
    Map<String, byte[]> sound = SavedFile.columns(SavedBytes.body(file));
    List<String> names =
        sound.keySet().stream().filter(name -> !name.endsWith("?") || name.length() < 30).toList();
    Random random = new Random(2);
    for (int round = 0; round < Integer.getInteger("rounds", 200); round++) {
      Map<String, byte[]> columns = new LinkedHashMap<>(sound);
      String name = names.get(random.nextInt(names.size()));
      byte[] column = columns.remove(name).clone();
      column[random.nextInt(column.length)] = (byte) random.nextInt(random.nextBoolean() ? 4 : 128);
      if (random.nextInt(5) > 0) {
        columns.put(name, column);
      }
      Cli run = Cli.runWithInput(SavedBytes.of(columns), "-");
      assertThat(run.err()).as(name).doesNotContain("Internal error", "template");
    }
  }

  @Test
  void aForgedWarningStaysText() throws IOException {
    SavedProfile sound = SavedFile.read("a", file);
    Profile profile = sound.profile();
    Warning forged =
        Warning.note("x", null, "Use `--a <b>`.\n# @ann [c](https://example.com) <img> ``<i>`");
    Profile edited = profile.with(profile.processes(), profile.info(), List.of(forged));
    byte[] input =
        SavedFile.encode(new SavedProfile(edited, sound.selected(), List.of(), List.of()));
    assertThat(Cli.runWithInput(input, "-").out())
        .contains("Use `--a <b>`.")
        .doesNotContain("@ann", "[c]", "://example", "<img>", "``<i>");
  }
}
