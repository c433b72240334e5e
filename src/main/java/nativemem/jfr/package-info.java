/**
 * Turns JFR files into events for the ledger. {@code ScannedChunk} is the fast way in, for
 * async-profiler's own chunks; {@code JdkChunk} reads all others with the JDK's API.
 */
@NullMarked
package nativemem.jfr;

import org.jspecify.annotations.NullMarked;
