/** Reads HotSpot's Native Memory Tracking (NMT) figures, from text or JFR events, as snapshots. */
@NullMarked
package nativemem.nmt;

import org.jspecify.annotations.NullMarked;
