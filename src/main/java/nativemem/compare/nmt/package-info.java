/** Compares NMT snapshots with each other, and with a malloc profile. */
@NullMarked
package nativemem.compare.nmt;

import org.jspecify.annotations.NullMarked;
