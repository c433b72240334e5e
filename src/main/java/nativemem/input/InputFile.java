package nativemem.input;

import nativemem.jfr.Source;

/**
 * One plain file among the inputs.
 *
 * @param label the argument as typed, or the path within a folder or archive; never published
 * @param named whether the user gave this very file, which must then be usable
 * @param argument which of the arguments it came from
 * @param modifiedMillis when it was last written; zero or less if that is unknown
 */
public record InputFile(
    Kind kind, String label, Source source, boolean named, int argument, long modifiedMillis) {}
