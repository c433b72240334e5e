package nativemem.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import nativemem.Cli;
import nativemem.Synthetic;
import nativemem.TestData;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The export, read back by the field numbers of pprof's {@code profile.proto}. */
class PprofTest {
  @TempDir Path folder;

  private record Message(Map<Integer, List<Object>> fields) {
    static Message of(byte[] bytes) {
      Map<Integer, List<Object>> fields = new HashMap<>();
      CodedInputStream in = CodedInputStream.newInstance(bytes);
      try {
        for (int tag; (tag = in.readTag()) != 0; ) {
          fields
              .computeIfAbsent(WireFormat.getTagFieldNumber(tag), any -> new ArrayList<>())
              .add(WireFormat.getTagWireType(tag) == 0 ? in.readInt64() : in.readByteArray());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return new Message(fields);
    }

    int number(int field) {
      return ((Long) fields.get(field).get(0)).intValue();
    }

    List<Message> messages(int field) {
      return fields.get(field).stream().map(bytes -> of((byte[]) bytes)).toList();
    }

    List<Long> packed(int field) throws IOException {
      List<Long> values = new ArrayList<>();
      CodedInputStream in = CodedInputStream.newInstance((byte[]) fields.get(field).get(0));
      while (!in.isAtEnd()) {
        values.add(in.readInt64());
      }
      return values;
    }

    String string(int index) {
      return new String((byte[]) fields.get(6).get(index), StandardCharsets.UTF_8);
    }

    Message entry(int table, long id) {
      return messages(table).stream()
          .filter(entry -> entry.number(1) == id)
          .findAny()
          .orElseThrow();
    }

    Map<String, Long> totals() throws IOException {
      List<String> types = messages(1).stream().map(type -> string(type.number(1))).toList();
      Map<String, Long> totals = new HashMap<>();
      for (Message sample : messages(2)) {
        for (int at = 0; at < types.size(); at++) {
          totals.merge(types.get(at), sample.packed(2).get(at), Long::sum);
        }
      }
      return totals;
    }
  }

  private Message export(Object... arguments) throws IOException {
    Path file = folder.resolve("out.pb.gz");
    Cli run = Cli.run(ArrayUtils.addAll(arguments, "-o", file));
    assertThat(run.exitCode()).as(run.err()).isZero();
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      return Message.of(in.readAllBytes());
    }
  }

  @Test
  void hasEveryMeasureAndCanBeWrittenAgain() throws IOException {
    export(TestData.recording("steady"));
    assertThat(export(TestData.recording("zip-leak")).totals())
        .containsEntry("alloc_space", 655_926_240L)
        .containsEntry("inuse_space", 39_185_834L)
        .containsEntry("peak_space", 39_193_802L);
  }

  @Test
  void keepsLinesAndLibraries() throws IOException {
    Message profile = export(TestData.recording("zip-leak"), "--include", "compressLeaky");
    Set<String> frames = new HashSet<>();
    for (Message location : profile.messages(4)) {
      Message line = location.messages(4).get(0);
      Message function = profile.entry(5, line.number(1));
      frames.add(
          profile.string(profile.entry(3, location.number(2)).number(5))
              + " "
              + profile.string(function.number(2))
              + " "
              + profile.string(function.number(4))
              + ":"
              + line.number(2));
    }
    assertThat(frames)
        .contains("libz.so deflateInit2_ libz.so:0")
        .anyMatch(frame -> frame.matches("java ZipLeak.compressLeaky ZipLeak.java:[1-9]\\d*"));
  }

  @Test
  void withoutFreesNothingIsCalledInUse() throws IOException {
    assertThat(export(TestData.recording("steady-nofree")).totals())
        .containsOnlyKeys("alloc_objects", "alloc_space");
  }

  @Test
  void aComparisonSubtractsItsBaseline() throws IOException {
    Path before = new Synthetic(10).keep(1, 100, "app!a").writeIn(folder);
    Path after =
        new Synthetic(10).keep(1, 350, "app!a").writeIn(Files.createDirectory(folder.resolve("b")));
    assertThat(export("diff", before, after).totals()).containsEntry("inuse_space", 250L);
  }
}
