/** The report on one profile. */
@NullMarked
package nativemem.view.profile;

import org.jspecify.annotations.NullMarked;
