/** The views of a comparison of recordings. */
@NullMarked
package nativemem.report.diff;

import org.jspecify.annotations.NullMarked;
