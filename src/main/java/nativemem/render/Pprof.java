package nativemem.render;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import nativemem.profile.Amount;
import nativemem.profile.Measure;
import nativemem.view.StackSamples;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes pprof's gzipped {@code profile.proto}. A baseline is negated and labelled, as {@code pprof
 * -diff_base} does it. Each field's number is followed by its name in that schema.
 */
public final class Pprof {
  private interface Fields {
    void writeTo(CodedOutputStream message) throws IOException;
  }

  private final CodedOutputStream profile;
  private final Map<String, Integer> strings = new LinkedHashMap<>();
  private final Map<String, Integer> mappings = new HashMap<>();
  private final Map<String, Integer> functions = new HashMap<>();
  private final Map<StackSamples.Location, Integer> locations = new HashMap<>();

  private Pprof(CodedOutputStream profile) {
    this.profile = profile;
    strings.put("", 0);
  }

  /** Viewers open on the {@code chosen} measure, or else on what is in use. */
  public static void write(List<StackSamples> sides, @Nullable Measure chosen, OutputStream out)
      throws IOException {
    try (OutputStream packed = new GZIPOutputStream(CloseShieldOutputStream.wrap(out), 1 << 16)) {
      new Pprof(CodedOutputStream.newInstance(packed, 1 << 16)).write(sides, chosen);
    }
  }

  private void write(List<StackSamples> sides, @Nullable Measure chosen) throws IOException {
    StackSamples last = sides.get(sides.size() - 1);
    for (Measure measure : last.measures()) {
      sampleType(prefix(measure) + "_objects", "count");
      sampleType(prefix(measure) + "_space", "bytes");
    }
    // pprof calls the first mapping the program, and a recording does not name that.
    mapping("");
    for (StackSamples side : sides) {
      samples(side);
    }
    Measure usual = last.measures().contains(Measure.UNFREED) ? Measure.UNFREED : Measure.ALLOCATED;
    Measure shown = Objects.requireNonNullElse(chosen, usual);
    profile.writeInt64(9, last.startEpochNanos()); // time_nanos
    profile.writeInt64(10, last.durationNanos()); // duration_nanos
    profile.writeInt64(14, string(prefix(shown) + "_space")); // default_sample_type
    for (String string : strings.keySet()) {
      profile.writeString(6, string); // string_table
    }
    profile.flush();
  }

  private static String prefix(Measure measure) {
    return switch (measure) {
      case ALLOCATED -> "alloc";
      case UNFREED -> "inuse";
      case PEAK -> "peak";
    };
  }

  private void sampleType(String type, String unit) throws IOException {
    profile.writeByteArray(1, pair(string(type), string(unit))); // sample_type: type, unit
  }

  private void samples(StackSamples side) throws IOException {
    int[] ids = new int[side.locations().size()];

    int sign = side.isBaseline() ? -1 : 1;
    for (StackSamples.Sample sample : side.samples()) {
      Fields frames =
          packed -> {
            for (int frame : sample.frames()) {
              if (ids[frame] == 0) {
                ids[frame] = location(side.locations().get(frame));
              }
              packed.writeUInt32NoTag(ids[frame]);
            }
          };
      Fields values =
          packed -> {
            for (Amount amount : sample.amounts()) {
              packed.writeInt64NoTag(sign * amount.blocks());
              packed.writeInt64NoTag(sign * amount.bytes());
            }
          };
      Fields fields =
          message -> {
            message.writeByteArray(1, encode(frames)); // location_id
            message.writeByteArray(2, encode(values)); // value
            message.writeByteArray(
                3, pair(string("owner"), string(sample.owner()))); // label: key, str
            if (side.isBaseline()) {
              message.writeByteArray(3, pair(string("pprof::base"), string("true")));
            }
          };
      profile.writeByteArray(2, encode(fields)); // sample
    }
  }

  private int location(StackSamples.Location location) throws IOException {
    int mapping = mapping(location.isJava() ? "java" : location.container());
    int function = function(location);
    return define(
        locations,
        location,
        4,
        message -> { // location
          message.writeUInt64(2, mapping); // mapping_id
          message.writeByteArray(4, pair(function, location.line())); // line: function_id, line
        });
  }

  private int mapping(String file) throws IOException {
    return define(
        mappings,
        file,
        3,
        message -> { // mapping
          message.writeInt64(5, string(file)); // filename
          // Without these, pprof would look for the binary to read its symbols.
          message.writeBool(7, true); // has_functions
          message.writeBool(8, true); // has_filenames
          message.writeBool(9, true); // has_line_numbers
        });
  }

  /** Recordings name no source files, so a class is taken to be in that of its outermost class. */
  private int function(StackSamples.Location location) throws IOException {
    String file =
        location.isJava()
            ? StringUtils.substringBefore(location.container(), '$').replace('.', '/') + ".java"
            : location.container();
    return define(
        functions,
        file + '\0' + location.function(),
        5,
        message -> { // function
          message.writeInt64(2, string(location.function())); // name
          message.writeInt64(4, string(file)); // filename
        });
  }

  /** The id of an entry in one of the profile's tables, which is written when first asked for. */
  private <K> int define(Map<K, Integer> table, K key, int field, Fields rest) throws IOException {
    Integer known = table.get(key);
    if (known != null) {
      return known;
    }
    int id = table.size() + 1;
    table.put(key, id);
    profile.writeByteArray(
        field,
        encode(
            message -> {
              message.writeUInt64(1, id);
              rest.writeTo(message);
            }));
    return id;
  }

  private int string(String text) {
    return strings.computeIfAbsent(Escapes.oneLine(text), any -> strings.size());
  }

  private static byte[] pair(long first, long second) throws IOException {
    return encode(
        message -> {
          message.writeInt64(1, first);
          message.writeInt64(2, second);
        });
  }

  private static byte[] encode(Fields fields) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
    CodedOutputStream message = CodedOutputStream.newInstance(bytes, 128);
    fields.writeTo(message);
    message.flush();
    return bytes.toByteArray();
  }
}
