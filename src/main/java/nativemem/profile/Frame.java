package nativemem.profile;

/**
 * A method and line, as recorded.
 *
 * @param line zero when unknown
 */
public record Frame(Method method, int line) {}
