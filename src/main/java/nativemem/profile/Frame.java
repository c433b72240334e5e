package nativemem.profile;

/**
 * A method and line, as recorded. Frames are interned, and {@code id} numbers them from zero.
 *
 * @param line zero when unknown
 */
public record Frame(int id, Method method, int line) {}
