package nativemem.jfr;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types that a chunk declares, and a slow, general way to read a value of any of them. */
final class Metadata {
  static final int EVENT_ID = 0;
  static final int POOL_EVENT_ID = 1;
  static final int MAX_BYTES = 4 << 20;
  private static final int MAX_NESTING = 16;

  record Field(String name, long typeId, boolean pooled, boolean array) {}

  record Type(long id, String name, List<Field> fields) {
    List<String> fieldNames() {
      List<String> names = new ArrayList<>();
      for (Field field : fields) {
        names.add(field.name);
      }
      return names;
    }
  }

  private final byte[] encoded;
  private final LongObjectHashMap<Type> byId = new LongObjectHashMap<>();
  private final Map<String, Type> byName = new HashMap<>();

  private Metadata(byte[] encoded) {
    this.encoded = encoded;
  }

  /** Parses a metadata event, or returns {@code previous} if it says the same, as is usual. */
  static Metadata parse(Cursor cursor, @Nullable Metadata previous) throws IOException {
    if (cursor.varint() != EVENT_ID) {
      throw new MalformedException("the metadata is missing");
    }
    cursor.varint(); // start time
    cursor.varint(); // duration
    cursor.varint(); // metadata id
    byte[] encoded = cursor.rest();
    if (previous != null && Arrays.equals(previous.encoded, encoded)) {
      return previous;
    }
    String[] strings = new String[cursor.count()];
    for (int i = 0; i < strings.length; i++) {
      strings[i] = cursor.string();
    }
    Metadata metadata = new Metadata(encoded);
    metadata.readElement(cursor, strings, new ArrayList<>(), 0);
    if (cursor.remaining() != 0) {
      throw new MalformedException("the metadata does not fill its size");
    }
    return metadata;
  }

  private void readElement(Cursor cursor, String[] strings, List<Field> parentsFields, int depth)
      throws IOException {
    checkNesting(depth);
    String kind = string(cursor, strings);
    Map<String, String> attributes = new HashMap<>();
    for (int left = cursor.count(); left > 0; left--) {
      attributes.put(string(cursor, strings), string(cursor, strings));
    }
    List<Field> fields = new ArrayList<>();
    for (int left = cursor.count(); left > 0; left--) {
      readElement(cursor, strings, fields, depth + 1);
    }
    String name = attributes.getOrDefault("name", "");
    if (kind.equals("class")) {
      Type type = new Type(id(attributes.getOrDefault("id", "")), name, fields);
      byId.put(type.id, type);
      byName.put(name, type);
    } else if (kind.equals("field")) {
      parentsFields.add(
          new Field(
              name,
              id(attributes.getOrDefault("class", "")),
              "true".equals(attributes.get("constantPool")),
              "1".equals(attributes.get("dimension"))));
    }
  }

  private static String string(Cursor cursor, String[] strings) throws IOException {
    long index = cursor.varint();
    if (index < 0 || index >= strings.length) {
      throw new MalformedException("the metadata names a string that it lacks");
    }
    return strings[(int) index];
  }

  private static long id(String text) throws MalformedException {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw new MalformedException("a type id is not a number");
    }
  }

  @Nullable Type named(String name) {
    return byName.get(name);
  }

  Type type(long id) throws MalformedException {
    Type type = byId.get(id);
    if (type == null) {
      throw new MalformedException("a type is not declared");
    }
    return type;
  }

  /** Reads a value's fields by name. Numbers and pool keys are Longs; strings are Strings. */
  Fields read(Type type, Cursor cursor) throws IOException {
    Object[] values = new Object[type.fields.size()];
    if (values.length == 0) {
      readValue(type, cursor, 0);
    }
    for (int i = 0; i < values.length; i++) {
      values[i] = readField(type.fields.get(i), cursor, 0);
    }
    return name -> {
      for (int i = 0; i < values.length; i++) {
        if (type.fields.get(i).name.equals(name)) {
          return values[i];
        }
      }
      return null;
    };
  }

  /** Arrays and nested values are skipped: nothing that this reads them for has any. */
  private Object readField(Field field, Cursor cursor, int depth) throws IOException {
    Object last = "";
    for (int left = field.array ? cursor.count() : 1; left > 0; left--) {
      last =
          field.pooled
              ? (Object) cursor.varint()
              : readValue(type(field.typeId), cursor, depth + 1);
    }
    return field.array ? "" : last;
  }

  private Object readValue(Type type, Cursor cursor, int depth) throws IOException {
    checkNesting(depth);
    switch (type.name) {
      case "java.lang.String" -> {
        return cursor.string();
      }
      case "boolean", "byte" -> cursor.skip(1);
      case "float" -> cursor.skip(Float.BYTES);
      case "double" -> cursor.skip(Double.BYTES);
      default -> {
        if (type.fields.isEmpty()) {
          return cursor.varint();
        }
        for (Field field : type.fields) {
          readField(field, cursor, depth);
        }
      }
    }
    return "";
  }

  private static void checkNesting(int depth) throws MalformedException {
    if (depth > MAX_NESTING) {
      throw new MalformedException("types nest too deeply");
    }
  }
}
