/** The command line: options, opening inputs, writing output, and exit codes. */
@NullMarked
package nativemem.cli;

import org.jspecify.annotations.NullMarked;
