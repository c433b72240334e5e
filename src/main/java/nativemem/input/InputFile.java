package nativemem.input;

import nativemem.jfr.Source;

/**
 * One plain file among the inputs.
 *
 * @param label the argument as typed, or the path within a folder or archive; never published
 * @param named whether the user gave this very file, which must then be usable
 */
public record InputFile(Kind kind, String label, Source source, boolean named) {}
