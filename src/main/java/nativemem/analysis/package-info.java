/** Gives a profile meaning: names, owners, filters, sites and hotspots. It never trims. */
@NullMarked
package nativemem.analysis;

import org.jspecify.annotations.NullMarked;
