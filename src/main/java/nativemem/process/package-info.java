/**
 * Reads what the kernel and the JVM say about a whole process, and reduces it to the parts of its
 * resident memory. Addresses and paths end here.
 */
@NullMarked
package nativemem.process;

import org.jspecify.annotations.NullMarked;
