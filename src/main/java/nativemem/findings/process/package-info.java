/** The account of a whole process: which part of its resident memory grew. */
@NullMarked
package nativemem.findings.process;

import org.jspecify.annotations.NullMarked;
