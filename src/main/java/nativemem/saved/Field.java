package nativemem.saved;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/**
 * One place in the model, such as {@code profile.info.jvm}. All values that stand there share the
 * column of that name, in the order in which the model is walked.
 */
final class Field {
  /** What the column holds for each value. Parts of a value have columns of their own. */
  enum Shape {
    NUMBER,
    /** The bits of a double. */
    FRACTION,
    TEXT,
    /** The name of a constant. */
    CHOICE,
    /** A length, and then as many numbers. */
    NUMBERS,
    /** A length. */
    LIST,
    /** A number of entries. */
    MAP,
    /** Nothing: each key of a map of constants is a field, so that releases can add keys. */
    KEYED,
    /** Nothing. */
    RECORD
  }

  final String name;

  /** Says of each value whether it is there; null if it always is. */
  final @Nullable String presence;

  /** How values are turned into what is stored; null if they are stored as they are. */
  final @Nullable StoredForm<?, ?> form;

  final Class<?> type;
  final Shape shape;
  private final Type[] arguments;
  private @Nullable List<Field> parts;

  Field(String name, Type declared, boolean optional) {
    this.name = name;
    this.presence = optional ? name + "?" : null;
    this.form = StoredForm.of(raw(declared));
    this.type = form == null ? raw(declared) : form.stored();
    this.arguments =
        declared instanceof ParameterizedType generic
            ? generic.getActualTypeArguments()
            : new Type[0];
    this.shape = shape();
  }

  private static Class<?> raw(Type type) {
    return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
  }

  private Shape shape() {
    Class<?> boxed = ClassUtils.primitiveToWrapper(type);
    if (boxed == Long.class || boxed == Integer.class || boxed == Boolean.class) {
      return Shape.NUMBER;
    } else if (boxed == Double.class) {
      return Shape.FRACTION;
    } else if (type == String.class) {
      return Shape.TEXT;
    } else if (type.isEnum()) {
      return Shape.CHOICE;
    } else if (type == long[].class || type == int[].class || type == byte[].class) {
      return Shape.NUMBERS;
    } else if (type == List.class || type == Set.class) {
      return Shape.LIST;
    } else if (type == Map.class) {
      return raw(arguments[0]).isEnum() ? Shape.KEYED : Shape.MAP;
    } else if (type.isRecord()) {
      return Shape.RECORD;
    }
    throw new IllegalArgumentException(name + " cannot be saved: " + type + " needs a StoredForm");
  }

  Object[] keys() {
    return raw(arguments[0]).getEnumConstants();
  }

  /** Worked out only when needed, as a record may hold another of its kind. */
  List<Field> parts() {
    if (parts == null) {
      parts = new ArrayList<>();
      switch (shape) {
        case LIST -> parts.add(new Field(name + "[]", arguments[0], false));
        case MAP -> {
          parts.add(new Field(within("key"), arguments[0], false));
          parts.add(new Field(within("value"), arguments[1], false));
        }
        case KEYED -> {
          for (Object key : keys()) {
            parts.add(new Field(within(((Enum<?>) key).name()), arguments[1], true));
          }
        }
        case RECORD -> {
          for (RecordComponent part : type.getRecordComponents()) {
            boolean optional = part.getAnnotatedType().isAnnotationPresent(Nullable.class);
            parts.add(new Field(within(part.getName()), part.getGenericType(), optional));
          }
        }
        default -> {}
      }
    }
    return parts;
  }

  private String within(String part) {
    return name.isEmpty() ? part : name + "." + part;
  }
}
