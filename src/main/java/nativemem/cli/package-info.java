/** The command line: options, streams and exit codes. */
@NullMarked
package nativemem.cli;

import org.jspecify.annotations.NullMarked;
