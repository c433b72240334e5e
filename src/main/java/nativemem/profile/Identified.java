package nativemem.profile;

import java.util.Locale;

/** An enum whose constants appear in JSON and templates, where {@code JAVA_HEAP} is "java-heap". */
public interface Identified {
  String name();

  default String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
