/** The saved profile: our one stored format. docs/saved-profile.md describes it. */
@NullMarked
package nativemem.saved;

import org.jspecify.annotations.NullMarked;
