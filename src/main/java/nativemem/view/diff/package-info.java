/** The views of a comparison of recordings. */
@NullMarked
package nativemem.view.diff;

import org.jspecify.annotations.NullMarked;
