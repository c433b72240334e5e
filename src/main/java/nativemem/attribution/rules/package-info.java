/** What is known about JVMs and libraries, as tables. Teaching the tool a new name starts here. */
@NullMarked
package nativemem.attribution.rules;

import org.jspecify.annotations.NullMarked;
