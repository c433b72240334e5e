/** Compares a baseline with a candidate: what changed, where it arises, and whether it matters. */
@NullMarked
package nativemem.compare;

import org.jspecify.annotations.NullMarked;
