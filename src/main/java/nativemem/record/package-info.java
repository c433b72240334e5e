/**
 * Launches or attaches to JVMs, and fills a folder with their recordings and readings. It writes
 * only what a person could collect by hand, and reads none of it back.
 */
@NullMarked
package nativemem.record;

import org.jspecify.annotations.NullMarked;
