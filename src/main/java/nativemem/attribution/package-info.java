/** Gives a profile meaning: names, owners, filters, sites and hotspots. It never trims. */
@NullMarked
package nativemem.attribution;

import org.jspecify.annotations.NullMarked;
