package nativemem.jfr;

import java.nio.file.Path;

/**
 * An uncompressed JFR file.
 *
 * @param name what reports call it; never a path
 */
public record Source(String name, Path path) {}
