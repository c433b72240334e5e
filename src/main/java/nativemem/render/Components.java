package nativemem.render;

import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads a view record's components by name, for templates and JSON alike. */
final class Components {
  private static final Map<Class<?>, Components> BY_TYPE = new ConcurrentHashMap<>();

  // Fields, not accessors: calling methods by reflection spins a class for each on a cold JVM.
  private final Map<String, Field> fields = new LinkedHashMap<>();

  private Components(Class<?> type) {
    for (RecordComponent component : type.getRecordComponents()) {
      try {
        Field field = type.getDeclaredField(component.getName());
        field.setAccessible(true);
        fields.put(component.getName(), field);
      } catch (NoSuchFieldException e) {
        throw new LinkageError("A record has a field for each component", e);
      }
    }
  }

  static Components of(Record view) {
    Components known = BY_TYPE.get(view.getClass());
    return known != null ? known : BY_TYPE.computeIfAbsent(view.getClass(), Components::new);
  }

  /** All of them, in the order declared. */
  static Map<String, @Nullable Object> byName(Record view) {
    Components components = of(view);
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (String name : components.fields.keySet()) {
      values.put(name, components.get(view, name));
    }
    return values;
  }

  @Nullable Object get(Record view, String name) {
    Field field = fields.get(name);
    try {
      return field == null ? null : field.get(view);
    } catch (IllegalAccessException e) {
      throw new LinkageError("The field was made accessible", e);
    }
  }
}
