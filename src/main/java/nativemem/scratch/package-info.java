/** Temporary files, which readers and writers both need. */
@NullMarked
package nativemem.scratch;

import org.jspecify.annotations.NullMarked;
