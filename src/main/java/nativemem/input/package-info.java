/** Turns files, folders, archives and pipes into sources, each of a kind told by its content. */
@NullMarked
package nativemem.input;

import org.jspecify.annotations.NullMarked;
