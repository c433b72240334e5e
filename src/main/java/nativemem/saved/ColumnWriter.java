package nativemem.saved;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a record apart into a column for each {@link Field}. Like values then pack together. */
final class ColumnWriter {
  private record Column(ByteArrayOutputStream bytes, CodedOutputStream values) {}

  private final Map<String, Column> columns = new LinkedHashMap<>();
  private final Map<Class<?>, RecordComponent[]> components = new HashMap<>();

  private ColumnWriter() {}

  static Map<String, byte[]> split(Record root) throws IOException {
    ColumnWriter writer = new ColumnWriter();
    try {
      writer.write(new Field("", root.getClass(), false), root);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("A record of the model is not public", e);
    }
    Map<String, byte[]> split = new LinkedHashMap<>();
    for (Map.Entry<String, Column> column : writer.columns.entrySet()) {
      column.getValue().values.flush();
      split.put(column.getKey(), column.getValue().bytes.toByteArray());
    }
    return split;
  }

  private void write(Field field, @Nullable Object given)
      throws IOException, ReflectiveOperationException {
    if (field.presence != null) {
      column(field.presence).writeSInt64NoTag(given == null ? 0 : 1);
      if (given == null) {
        return;
      }
    }
    Object value = Objects.requireNonNull(given, field.name);
    value = field.form == null ? value : field.form.store(value);
    List<Field> parts = field.parts();
    switch (field.shape) {
      case NUMBER ->
          number(
              field, value instanceof Boolean yes ? (yes ? 1 : 0) : ((Number) value).longValue());
      case FRACTION -> number(field, Double.doubleToLongBits((Double) value));
      case TEXT -> column(field.name).writeStringNoTag((String) value);
      case CHOICE -> column(field.name).writeStringNoTag(((Enum<?>) value).name());
      case NUMBERS -> numbers(column(field.name), value);
      case LIST -> {
        number(field, ((Collection<?>) value).size());
        for (Object element : (Collection<?>) value) {
          write(parts.get(0), element);
        }
      }
      case MAP -> {
        number(field, ((Map<?, ?>) value).size());
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          write(parts.get(0), entry.getKey());
          write(parts.get(1), entry.getValue());
        }
      }
      case KEYED -> {
        Object[] keys = field.keys();
        for (int at = 0; at < keys.length; at++) {
          write(parts.get(at), ((Map<?, ?>) value).get(keys[at]));
        }
      }
      case RECORD -> {
        RecordComponent[] own = components.computeIfAbsent(field.type, Class::getRecordComponents);
        for (int at = 0; at < own.length; at++) {
          write(parts.get(at), own[at].getAccessor().invoke(value));
        }
      }
    }
  }

  private void number(Field field, long number) throws IOException {
    column(field.name).writeSInt64NoTag(number);
  }

  private static void numbers(CodedOutputStream column, Object array) throws IOException {
    int length = Array.getLength(array);
    column.writeSInt64NoTag(length);
    for (int at = 0; at < length; at++) {
      column.writeSInt64NoTag(
          array instanceof long[] longs
              ? longs[at]
              : array instanceof int[] ints ? ints[at] : ((byte[]) array)[at]);
    }
  }

  private CodedOutputStream column(String name) {
    Column column = columns.get(name);
    if (column == null) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      column = new Column(bytes, CodedOutputStream.newInstance(bytes));
      columns.put(name, column);
    }
    return column.values;
  }
}
