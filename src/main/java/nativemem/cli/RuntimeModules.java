package nativemem.cli;

import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Explains a failure on a runtime that jlink has cut down, which costs a sound one nothing. */
final class RuntimeModules {
  private static final List<String> NEEDED =
      List.of("java.desktop", "java.xml", "jdk.jfr", "jdk.unsupported");

  private RuntimeModules() {}

  /** Empty unless a class could not be loaded and modules that we use are absent. */
  static List<String> missingFor(Throwable failure) {
    if (ExceptionUtils.indexOfType(failure, LinkageError.class) < 0) {
      return List.of();
    }
    return NEEDED.stream().filter(name -> ModuleLayer.boot().findModule(name).isEmpty()).toList();
  }
}
