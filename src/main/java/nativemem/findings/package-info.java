/** Draws conclusions from one profile: which sites leak, what else grows, and the diagnosis. */
@NullMarked
package nativemem.findings;

import org.jspecify.annotations.NullMarked;
