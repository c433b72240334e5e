package nativemem.attribution;

import java.util.List;

/** Turns JVM method descriptors into the parameter lists that people write. */
final class Signatures {
  private static final String PRIMITIVE_CODES = "ZBCSIJFD";
  private static final List<String> PRIMITIVES =
      List.of("boolean", "byte", "char", "short", "int", "long", "float", "double");

  private Signatures() {}

  /** {@code ([Ljava/lang/String;I)V} becomes {@code (String[], int)}. Stops at any damage. */
  static String parameters(String descriptor) {
    StringBuilder text = new StringBuilder("(");
    int dimensions = 0;
    for (int at = 1; at < descriptor.length(); at++) {
      char code = descriptor.charAt(at);
      if (code == '[') {
        dimensions++;
        continue;
      }
      int end = code == 'L' ? descriptor.indexOf(';', at) : at;
      if (end < 0 || (code != 'L' && PRIMITIVE_CODES.indexOf(code) < 0)) {
        break;
      }
      text.append(text.length() > 1 ? ", " : "");
      if (code == 'L') {
        text.append(descriptor, Math.max(at, descriptor.lastIndexOf('/', end)) + 1, end);
      } else {
        text.append(PRIMITIVES.get(PRIMITIVE_CODES.indexOf(code)));
      }
      text.append("[]".repeat(dimensions));
      dimensions = 0;
      at = end;
    }
    return text.append(')').toString();
  }
}
