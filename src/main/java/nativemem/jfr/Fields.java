package nativemem.jfr;

import org.jspecify.annotations.Nullable;

/** An event's or constant's values by field name, whichever reader decoded them. */
interface Fields {
  @Nullable Object get(String name);

  default String text(String name) {
    return get(name) instanceof String text ? text : "";
  }

  default long number(String name) {
    return get(name) instanceof Number number ? number.longValue() : 0;
  }
}
