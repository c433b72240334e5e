/** The account of a whole process, as documents show it. */
@NullMarked
package nativemem.view.process;

import org.jspecify.annotations.NullMarked;
