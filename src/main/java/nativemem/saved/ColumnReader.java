package nativemem.saved;

import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Undoes {@link ColumnWriter}. Where a column is missing, as in a file from before it was added,
 * its values are zero, empty or null.
 */
final class ColumnReader {
  /** Lets a release add columns to a large file's records, and no file conjure up many values. */
  private static final int VALUES_PER_BYTE = 2;

  private static final int FREE_VALUES = 100_000;

  /** Far above the longest, so that a record that holds its own kind cannot do so for ever. */
  private static final int MAX_NAME_LENGTH = 160;

  private final Map<String, CodedInputStream> columns = new HashMap<>();
  private final Map<Class<?>, Constructor<?>> constructors = new HashMap<>();
  private long valuesLeft = FREE_VALUES;

  private ColumnReader() {}

  static <T extends Record> T join(Map<String, byte[]> columns, Class<T> type) throws IOException {
    ColumnReader reader = new ColumnReader();
    for (Map.Entry<String, byte[]> column : columns.entrySet()) {
      reader.columns.put(column.getKey(), CodedInputStream.newInstance(column.getValue()));
      reader.valuesLeft += (long) VALUES_PER_BYTE * column.getValue().length;
    }
    return type.cast(reader.value(new Field("", type, false)));
  }

  private @Nullable Object read(Field field) throws IOException {
    return field.presence != null && number(field.presence) == 0 ? null : value(field);
  }

  private Object value(Field field) throws IOException {
    Unreadable.unless(
        --valuesLeft >= 0 && field.name.length() <= MAX_NAME_LENGTH,
        "it states more than it holds");
    Object stored =
        switch (field.shape) {
          case NUMBER -> boxed(number(field.name), field.type);
          case FRACTION -> Double.longBitsToDouble(number(field.name));
          case TEXT -> text(field);
          case CHOICE -> choice(field);
          case NUMBERS -> numbers(field);
          case LIST -> list(field);
          case MAP, KEYED -> map(field);
          case RECORD -> record(field);
        };
    return field.form == null ? stored : field.form.restore(stored);
  }

  private long number(String name) throws IOException {
    CodedInputStream column = columns.get(name);
    return column == null ? 0 : column.readSInt64();
  }

  private static Object boxed(long number, Class<?> type) {
    if (type == boolean.class || type == Boolean.class) {
      return number != 0;
    }
    if (type == int.class || type == Integer.class) {
      return (int) number;
    }
    return number;
  }

  private String text(Field field) throws IOException {
    CodedInputStream column = columns.get(field.name);
    return column == null ? "" : column.readString();
  }

  private Object choice(Field field) throws IOException {
    String name = text(field);
    for (Object constant : field.type.getEnumConstants()) {
      if (((Enum<?>) constant).name().equals(name)) {
        return constant;
      }
    }
    throw new Unreadable("it has a value that this release does not know");
  }

  private int length(Field field) throws IOException {
    long length = number(field.name);
    Unreadable.unless(length >= 0 && length <= valuesLeft, "it states more than it holds");
    return (int) length;
  }

  private Object numbers(Field field) throws IOException {
    int length = length(field);
    valuesLeft -= length;
    Object array = Array.newInstance(field.type.getComponentType(), length);
    CodedInputStream column = columns.get(field.name);
    for (int at = 0; column != null && at < length; at++) {
      long number = column.readSInt64();
      if (array instanceof long[] longs) {
        longs[at] = number;
      } else if (array instanceof int[] ints) {
        ints[at] = (int) number;
      } else {
        ((byte[]) array)[at] = (byte) number;
      }
    }
    return array;
  }

  private Object list(Field field) throws IOException {
    Collection<Object> list = field.type == Set.class ? new LinkedHashSet<>() : new ArrayList<>();
    for (int left = length(field); left > 0; left--) {
      list.add(value(field.parts().get(0)));
    }
    return list;
  }

  private Object map(Field field) throws IOException {
    Map<Object, Object> map = new LinkedHashMap<>();
    if (field.shape == Field.Shape.MAP) {
      for (int left = length(field); left > 0; left--) {
        map.put(value(field.parts().get(0)), value(field.parts().get(1)));
      }
      return map;
    }
    Object[] keys = field.keys();
    for (int at = 0; at < keys.length; at++) {
      Object value = read(field.parts().get(at));
      if (value != null) {
        map.put(keys[at], value);
      }
    }
    return map;
  }

  private Object record(Field field) throws IOException {
    @Nullable Object[] parts = new Object[field.parts().size()];
    for (int at = 0; at < parts.length; at++) {
      parts[at] = read(field.parts().get(at));
    }
    try {
      Constructor<?> constructor = constructors.get(field.type);
      if (constructor == null) {
        constructor =
            field.type.getDeclaredConstructor(
                Stream.of(field.type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
        constructors.put(field.type, constructor);
      }
      return constructor.newInstance(parts);
    } catch (ReflectiveOperationException e) {
      throw new IOException(e);
    }
  }
}
