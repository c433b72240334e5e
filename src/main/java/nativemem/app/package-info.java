/** What the program does, as plain calls: a request goes in, and an outcome comes back. */
@NullMarked
package nativemem.app;

import org.jspecify.annotations.NullMarked;
