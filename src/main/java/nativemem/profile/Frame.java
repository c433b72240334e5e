package nativemem.profile;

import org.jspecify.annotations.Nullable;

/**
 * A method and line, as recorded.
 *
 * @param line zero when unknown
 */
public record Frame(Method method, int line) {
  // Written out for the same reason as those of a method.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Frame that && line == that.line && method.equals(that.method);
  }

  @Override
  public int hashCode() {
    return 31 * method.hashCode() + line;
  }
}
